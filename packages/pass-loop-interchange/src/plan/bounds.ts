// The bounds of a loop in its new place, by eliminating the indices that now come after it.
import { domainOf, inequalities, Polynomial } from "@reknit/analysis";
import type { Branch } from "./schedule.js";

/** The index runs from the greatest of `lower` to the least of `upper`, which name only the loops around it. */
export interface Bounds {
  readonly lower: readonly Polynomial[];
  readonly upper: readonly Polynomial[];
  /** Unless each of these is at least zero, a loop that has moved inside this one is empty for every index. */
  readonly entry: readonly Polynomial[];
}

export function boundsOf({ level, outer }: Branch): Bounds {
  const known = [...outer, level];
  // Every task in the branch is inside all the loops of this path, so their bounds hold for each.
  const { path } = known.reduce((a, b) => (a.path.length >= b.path.length ? a : b));
  const moved = path.filter((each) => !known.includes(each));
  const system = moved.reduceRight(
    (rest, { loop }) => inequalities.eliminate(rest, Polynomial.iteration(loop)),
    domainOf(path),
  );
  const enforced = domainOf(outer);
  const bringsMoved = moved.length > 0 && path === level.path;
  const [lower, upper, entry]: Polynomial[][] = [[], [], []];
  for (const inequality of system) {
    const rest = inequality.atIteration(level.loop, 0);
    const factor = inequality.atIteration(level.loop, 1).minus(rest).constantTerm;
    if (factor > 0n) lower.push(quotient(rest.times(-1).plus(factor - 1n), factor));
    if (factor < 0n) upper.push(quotient(rest, -factor));
    if (factor === 0n && bringsMoved && !enforced.some((each) => each.equals(rest))) entry.push(rest);
  }
  return { lower, upper, entry };
}

function quotient(dividend: Polynomial, divisor: bigint): Polynomial {
  return divisor === 1n ? dividend : dividend.dividedBy(divisor);
}
