// Turns a copy of a loop into one without checks. Each stage must see the edits of the one before.
import { type Atom, type Condition, conditions, effects, type Loop, Polynomial } from "@reknit/analysis";
import type { Block, Edge, Instruction } from "@reknit/ir-core";
import {
  commit,
  cutColdEdges,
  hoistInvariants,
  Iterations,
  inlineAccessors,
  isAccess,
  orRefusal,
  otherEdge,
  promoteGlobals,
  Refusal,
  type Speculation,
} from "@reknit/loops";
import { takeEdge } from "@reknit/transform";
import type { Options } from "../options.js";
import { type RefusalCode, refusal } from "../reasons.js";
import { findChecks, isForeseeable, sliceOf } from "./checks.js";
import { withoutDivisions } from "./divisions.js";
import { removeOverwritten, repeatedStores } from "./overwritten.js";

/** The instructions saved by a check that goes, by one that no longer loads its bound, and by an inlined accessor. */
export const SAVED = { check: 2, load: 2, call: 12 } as const;
/** A wider mask is more likely a conversion than the size of a table, and a guard that fails loses the whole loop. */
const LARGEST_TABLE = 2n ** 12n;
/** For a loop whose count nothing tells. */
const ASSUMED_TRIPS = 24;
/** Without cuts, an accessor's rare arms stay in the loop. */
const MAX_UNCUT_ACCESSOR = 160;

/** What an attempt may count on. A refusal says which of them to do without. */
export interface Ambition {
  /** That branches whose rare arm comes back into the loop will all be decided, so those arms can be ignored. */
  readonly cutsArms: boolean;
  /** That no store changes the pointers and lengths that the loop loads. */
  readonly hoistsLoads: boolean;
}

export type Outcome =
  | { readonly kind: "specialized"; readonly removed: number; readonly loads: number }
  | { readonly kind: "refused"; readonly code: RefusalCode; readonly next?: Ambition };

/** Commits the speculation if it succeeds. */
export function specialize(
  speculation: Speculation,
  ambition: Ambition,
  hasAccessors: boolean,
  options: Options,
): Outcome {
  const { fn } = speculation;
  const { biasThreshold } = options;
  const inlined = orRefusal(() => {
    inlineAccessors(
      speculation,
      (_, { size, hasLoop }) => hasAccessors && !hasLoop && (ambition.cutsArms || size <= MAX_UNCUT_ACCESSOR),
    );
    return speculation.root;
  });
  // Inlining may have shown that the loop never repeats.
  if (inlined instanceof Refusal) return { kind: "refused", code: "loop-shape" };
  const arms = (ambition.cutsArms ? findChecks(fn, inlined, biasThreshold) : []).filter(
    (check) => inlined.contains(otherEdge(check).target) && isForeseeable(fn, inlined, check.instruction.args[0]),
  );
  const undecided = new Refusal(refusal("loop-bounds-unknown"));
  const withoutCuts: Outcome = { kind: "refused", code: "loop-bounds-unknown", next: { ...ambition, cutsArms: false } };
  let loads = 0;
  const outcome = orRefusal((): Outcome => {
    if (arms.length > 0) cutColdEdges(speculation, arms.map(otherEdge), undecided);
    promoteGlobals(speculation, false);
    const { root } = speculation;
    const code = root.blocks().flatMap((block) => block.instructions());
    const mayHoist = code.every((each) => isAccess(each) || !fn.get(effects).of(each).writesMemory());
    const reloads = [
      ...sliceOf(
        root,
        findChecks(fn, root, biasThreshold).map(({ instruction }) => instruction.args[0]),
      ),
    ].filter(({ op }) => !op.pure);
    loads = hoistBounds(speculation, ambition.hoistsLoads && mayHoist && reloads.some(isAccess));
    const removed = removeChecks(
      speculation,
      options,
      reloads.some((each) => each.isRemoved && isAccess(each)),
    );
    if (typeof removed === "number") return { kind: "specialized", removed, loads };
    return {
      kind: "refused",
      code: removed === "loop-bounds-unknown" && !mayHoist && reloads.some(isAccess) ? "loop-calls" : removed,
    };
  });
  if (!(outcome instanceof Refusal)) return outcome;
  if (outcome !== undecided && loads > 0)
    return { kind: "refused", code: "loop-stores-unknown", next: { ...ambition, hoistsLoads: false } };
  return arms.length > 0 ? withoutCuts : { kind: "refused", code: "contradictory" };
}

/** Hoists only what addresses and tests are computed from, and gives the number of loads. */
function hoistBounds(speculation: Speculation, mayLoad: boolean): number {
  let slice: { readonly root: Loop; readonly instructions: Set<Instruction> } | undefined;
  return hoistInvariants(speculation, (instruction) => {
    const { root } = speculation;
    if (slice?.root !== root) {
      const code = root.blocks().flatMap((block) => block.instructions());
      slice = {
        root,
        instructions: sliceOf(
          root,
          code.flatMap((each) => (isAccess(each) || each.op.name === "br_if" ? [each.args[0]] : [])),
        ),
      };
    }
    const { imm, op } = instruction;
    return (
      slice.instructions.has(instruction) &&
      (imm.kind === "access" ? mayLoad && !imm.memory.shared : op.traps.length === 0)
    );
  });
}

/** Gives how many, or why it is not worth a guard. */
function removeChecks(
  speculation: Speculation,
  { biasThreshold, force }: Options,
  hasHoistedBounds: boolean,
): number | RefusalCode {
  const { fn, root, parameters } = speculation;
  const iterations = new Iterations(speculation, { isExact: false, largestTable: LARGEST_TABLE });
  const checks = findChecks(fn, root, biasThreshold);
  const decided = checks.filter((check) => {
    const when = isLikelyToFail(iterations, check) ? conditions.never : withoutDivisions(iterations.alwaysTaken(check));
    if (when === conditions.never || !parameters.areKnown(conditions.polynomialsIn(when))) return false;
    speculation.require(when);
    return true;
  });
  if (decided.length === 0 && !hasHoistedBounds) return "loop-bounds-unknown";

  const runs = (edges: readonly Edge[]): number =>
    edges.reduce((sum, { block }) => sum + frequency(iterations, block), 0);
  const saved = SAVED.check * runs(decided) + (hasHoistedBounds ? SAVED.load * runs(checks) : 0);
  const slots = repeatedStores(root).filter((store) => {
    const address = speculation.operandFor(store.args[0]);
    if (address !== undefined) speculation.requireInBounds(store, address);
    return address !== undefined;
  });
  const guardSize = commit(speculation, iterations, {
    rewrite() {
      for (const check of decided) if (!check.instruction.isRemoved) takeEdge(fn, check);
      removeOverwritten(fn, root.blocks(), new Set(slots));
    },
  });
  // About a third of the guard's instructions are constants, which cost nothing.
  return !force && saved < (guardSize * 2) / 3 ? "loop-too-short" : decided.length;
}

/**
 * An index from memory is seldom in range for all that its type could hold. And behind `if (i > 0)`, the iterations in
 * which `a[i - 1]` would fail are just those that skip it.
 */
function isLikelyToFail(iterations: Iterations, check: Edge): boolean {
  const { root } = iterations.speculation;
  const varying = (condition: Condition, atomsOf: (polynomial: Polynomial) => readonly Atom[]): Atom[] =>
    conditions
      .polynomialsIn(condition)
      .flatMap(atomsOf)
      .filter((atom) => Polynomial.product(1n, [atom]).variesIn(root));
  const isOnCounters = (condition: Condition): boolean => {
    const leaves = varying(condition, (polynomial) => polynomial.leaves);
    return leaves.length > 0 && leaves.every(({ kind }) => kind === "iteration");
  };
  const condition = iterations.conditionOn(check);
  const unmasked = (polynomial: Polynomial): Atom[] =>
    polynomial.terms.flatMap(({ factors }) =>
      factors.flatMap((atom) =>
        !("of" in atom) ? [atom] : atom.kind === "bits" && atom.width < 31 ? [] : unmasked(atom.of),
      ),
    );
  const isFromMemory = varying(condition, unmasked).some(
    (atom) => atom.kind === "value" && atom.value.instruction?.op.accessBytes,
  );
  return isFromMemory || (isOnCounters(condition) && iterations.scopeOf(check.block).branches.some(isOnCounters));
}

/** How often a block is likely to run each time the nest does. */
function frequency(iterations: Iterations, block: Block): number {
  const entered = iterations.speculation.fn.entryCount;
  if (entered) return (iterations.bias.count(block) ?? 0) / entered;
  return iterations
    .scopeOf(block)
    .spans.reduce(
      (product, { last }) => product * (last.constant === undefined ? ASSUMED_TRIPS : Number(last.constant) + 1),
      1,
    );
}
