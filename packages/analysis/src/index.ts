export { dominators, reversePostorder } from "@reknit/ir-core";
export { type BlockFrequency, blockFrequency } from "./block-frequency.js";
export { type Bias, type BranchBias, branchBias } from "./branch-bias.js";
export { SearchBudget } from "./budget.js";
export { type CallGraph, callGraphOf } from "./calls/call-graph.js";
export { bodyBytes, estimateBytes, isWorthALocal } from "./code-size.js";
export { cyclicComponents } from "./cycles.js";
export { type Access, type Footprint, footprintOf, stridesOf } from "./dependence/access.js";
export { type Dependence, type Direction, dependenceBetween, domainOf, primed } from "./dependence/dependence.js";
export { Effects } from "./effects/effects.js";
export { Location } from "./effects/location.js";
export { type EffectOracle, effects, effectsIn } from "./effects/oracle.js";
export type { IntegerConstant } from "./effects/results.js";
export { Frame, frame } from "./frame.js";
export { headroom } from "./headroom.js";
export { cannotTrap, isAlwaysInBounds, unusedTop } from "./in-bounds.js";
export type { Atom } from "./integers/atom.js";
export { type ByteRange, type Condition, conditions, mayShareBytes } from "./integers/condition.js";
export type { ExitCount } from "./integers/exit-count.js";
export { Facts } from "./integers/facts.js";
export { type Induction, induction } from "./integers/induction.js";
export { inequalities } from "./integers/inequalities.js";
export type { Interval } from "./integers/interval.js";
export { type Monomial, type Operand, Polynomial } from "./integers/polynomial.js";
export { type Provided, type Span, sweep } from "./integers/sweep.js";
export { dominatesBackEdges, type Loop, type LoopForest, loops, survivingLoops } from "./loops.js";
export { Numbering } from "./numbering.js";
export { type PostDominators, postDominators } from "./post-dominators.js";
export { type LiveCounts, type Pressure, pressure } from "./pressure.js";
export { Orderings } from "./ranges/orderings.js";
export { Range } from "./ranges/range.js";
export { edgeFor, resultRange } from "./ranges/transfer.js";
export type { RepeatRefusal } from "./repeats/refusals.js";
export { findRepeatSites, type RepeatSite } from "./repeats/straight.js";
export type { Repeat, RepeatTrait } from "./repeats/template.js";
export { findUnrolledLoop } from "./repeats/unrolled.js";
export { areApart, type SymbolicAccess } from "./words/accesses.js";
export {
  allOnes,
  mnemonicOf,
  operandsOf,
  subterms,
  type Term,
  unsignedIn,
  widthOf,
  withConstant,
} from "./words/term.js";
export { VerbatimTerms } from "./words/verbatim.js";
