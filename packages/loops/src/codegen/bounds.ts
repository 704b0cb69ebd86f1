// The bounds of a loop in its new place, by eliminating the indices that are not known there.
import { type Condition, conditions, domainOf, inequalities, Polynomial } from "@reknit/analysis";
import type { Dimension } from "../model/nest.js";
import { fixedBy, type LoopNode } from "../schedule/schedule.js";

const [MAX_FACTOR, MAX_FIXED] = [2n ** 27n, 2n ** 61n];

/** The index runs from the greatest of `lower` to the least of `upper`, which name only the loops around it. */
export interface Bounds {
  readonly lower: readonly Polynomial[];
  readonly upper: readonly Polynomial[];
  /** Unless each of these is at least zero, a loop that has moved inside this one is empty for every index. */
  readonly entry: readonly Polynomial[];
  /** What it takes for all of these to fit in 64 bits. */
  readonly when: Condition;
}

function systemOf(dimensions: readonly Dimension[]): Polynomial[] {
  return [...domainOf(dimensions), ...dimensions.flatMap(({ constraints }) => constraints)];
}

export function boundsOf({ index }: LoopNode, around: readonly LoopNode[]): Bounds {
  const fixed = fixedBy(around);
  // Every statement in the loop is inside all the dimensions of this path, so their bounds hold for each.
  const { path } = [...around.map((node) => node.index), index].reduce((a, b) =>
    a.path.length >= b.path.length ? a : b,
  );
  const open = path.filter((each) => each !== index && !fixed.includes(each));
  const system = open.reduceRight(
    (rest, { loop }) => inequalities.eliminate(rest, Polynomial.iteration(loop)),
    systemOf(path),
  );
  const enforced = systemOf(fixed);
  const bringsOpen = open.length > 0 && path === index.path;
  const [lower, upper, entry]: Polynomial[][] = [[], [], []];
  for (const inequality of system) {
    const rest = inequality.atIteration(index.loop, 0);
    const factor = inequality.atIteration(index.loop, 1).minus(rest).constantTerm;
    if (factor > 0n) lower.push(quotient(rest.times(-1).plus(factor - 1n), factor));
    if (factor < 0n) upper.push(quotient(rest, -factor));
    if (factor === 0n && bringsOpen && !enforced.some((each) => each.equals(rest))) entry.push(rest);
  }
  return { lower, upper, entry, when: conditions.all(system.map(fitsWhen)) };
}

/** Indices are below 2^30, and a nest has at most ten. */
function fitsWhen(inequality: Polynomial): Condition {
  const fixed = inequality.substitute(({ kind }) => (kind === "iteration" ? Polynomial.zero : undefined));
  const isSteep = inequality.minus(fixed).terms.some(({ coefficient }) => coefficient ** 2n > MAX_FACTOR ** 2n);
  return isSteep ? conditions.never : conditions.between(fixed, -MAX_FIXED, MAX_FIXED);
}

function quotient(dividend: Polynomial, divisor: bigint): Polynomial {
  return divisor === 1n ? dividend : dividend.dividedBy(divisor);
}
