// The cost model, in machine instructions on the likely path.

import { mnemonicOf, type Term, type VerbatimTerms } from "@reknit/analysis";
import type { Instruction } from "@reknit/ir-core";
import { type Fact, isComparison } from "./facts.js";
import { mergeFacts } from "./merge.js";

/** A branch whose rare arm comes back costs a taken jump or a merge, besides itself. */
const REJOINING = 1;
/** The merged test's own mispredictions. */
const MISPREDICTION = 12;

/** A biased branch or select whose condition can be tested early. */
export interface Member {
  readonly instruction: Instruction;
  /** Its likely edge or operand. */
  readonly way: number;
  readonly probability: number;
  /** How likely the fast path is to get this far. */
  readonly reach: number;
  readonly rejoins: boolean;
  readonly condition: Term;
  readonly facts: readonly Fact[];
  /** The selects that must be members too. */
  readonly assumes: readonly Instruction[];
  /** The tests that must come before its condition is computed. */
  readonly needs: readonly Term[];
  /** How many instructions the copy has if it ends here, and in which step of the trace that is. */
  readonly size: number;
  readonly step: number;
}

export interface Estimate {
  readonly members: readonly Member[];
  /** Each gets a branch, since engines make an `and` of comparisons dearer than that. Usually there is one. */
  readonly terms: readonly Term[];
  /** The probability that the test holds, if the members are independent. */
  readonly joint: number;
  /** The instructions saved each time, on average. */
  readonly gain: number;
}

/** Undefined if the members cannot all go their likely way. */
export function estimate(table: VerbatimTerms, members: readonly Member[]): Estimate | undefined {
  const merged = mergeFacts(
    table,
    members.flatMap(({ facts }) => facts),
  );
  if (merged === undefined) return undefined;
  const terms = [...new Set([...members.flatMap(({ needs }) => needs), ...merged])];
  const shared = new Set<Term>();
  const after = terms.reduce((total, term) => total + work(term, shared) + 1, 0);

  const counted = new Set<Term>();
  let before = 0;
  let joint = 1;
  for (const { condition, rejoins, reach, probability } of members) {
    const comparing = isComparison(condition) ? 0 : 1;
    before += reach * (work(condition, counted) + comparing + 1 + (rejoins ? REJOINING : 0));
    joint *= probability;
  }
  // Work that both sides do is the same whether or not the test holds.
  return { members, terms, joint, gain: joint * (before - after) - (1 - joint) * MISPREDICTION };
}

/** The operations in a term that are not yet counted. */
function work(term: Term, counted: Set<Term>): number {
  if (counted.has(term) || term.kind !== "apply") return 0;
  counted.add(term);
  const { op, args } = term;
  const operation = mnemonicOf(term);
  const isFree = (op.pure && args.length === 0) || operation === "extend_i32_u" || operation === "wrap_i64";
  const own = isFree || (operation === "eqz" && isComparison(args[0])) ? 0 : 1;
  return args.reduce((total, arg) => total + work(arg, counted), own);
}
