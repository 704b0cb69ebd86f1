// The cost of a case stands for its time, but is the same on every run. The unit is an instruction of the program, and
// the figures are fitted to the times of a default campaign.
import type { Operator, Pass } from "@reknit/ir-core";

export const CASE_COST = 50;
/** Of each branch that the interpreter runs. */
export const BRANCH_COST = 1 / 30;

type Counts = ReadonlyMap<Operator, number>;

/** The cost of a case in which `passes` took these operators to those, without its branches. */
export function costOfPasses(passes: readonly Pass[], before: Counts, after: Counts): number {
  const [size, result] = [before, after].map((counts) => [...counts.values()].reduce((sum, count) => sum + count, 0));
  // Each pass on the loop model takes about as long as all the rest of the case.
  const searches = passes.filter(({ group }) => group !== undefined).length;
  return CASE_COST + Math.max(size, result) * (1 + searches);
}
