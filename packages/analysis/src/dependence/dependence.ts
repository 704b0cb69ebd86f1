// In which pairs of iterations can two accesses touch the same byte?
import { type Condition, conditions, mayShareBytes } from "../integers/condition.js";
import { inequalities, onlyValue } from "../integers/inequalities.js";
import { magnitude } from "../integers/interval.js";
import { Polynomial } from "../integers/polynomial.js";
import type { Span } from "../integers/sweep.js";
import { type Access, footprintOf, stridesOf } from "./access.js";
import { type Difference, reachOf, recoverSubscripts } from "./subscripts.js";

/** How the first access's iteration of a loop relates to the second's. `*` is any of the three. */
export type Direction = "<" | "=" | ">" | "*";

export type Dependence =
  /** Nothing can be said, which is never the same as no vectors. */
  | { readonly kind: "unknown" }
  | {
      readonly kind: "known";
      /** Every way in which they may meet, with an entry for each common loop, outermost first. */
      readonly vectors: readonly (readonly Direction[])[];
      /** What must hold for the list to be complete, such as that rows are no longer than their stride. */
      readonly when: Condition;
      /** Polynomials that are all at least zero wherever they meet. The second access's iterations are `primed`. */
      readonly system: readonly Polynomial[];
      /** The second access's iteration of a common loop less the first's, if it is the same whenever they meet. */
      distance(depth: number): bigint | undefined;
    };

const MAX_VECTORS = 256;
/** A constant gap of this many elements is taken for another row or array, and a guard checks that it is one. */
const FAR_ELEMENTS = 12n;

/** Addresses are compared as exact integers, so the answer is about accesses that are in bounds. */
export function dependenceBetween(a: Access, b: Access): Dependence {
  if (!mayShareBytes(a.memory, b.memory)) return independent(conditions.always);
  if (footprintOf(a) === undefined || footprintOf(b) === undefined) return { kind: "unknown" };
  const { subscripts, rest, when } = recoverSubscripts(a, b);
  const gap = gapBetween(rest, a, b);
  if (gap !== conditions.never) return independent(conditions.all([when, gap]));

  const flatten = ({ first, second }: Difference): Polynomial => first.minus(primed(second, b.spans));
  const meeting = [
    ...subscripts.map(flatten).flatMap((subscript) => [subscript, subscript.times(-1)]),
    flatten(rest).plus(a.bytes - 1n),
    flatten(rest)
      .times(-1)
      .plus(b.bytes - 1n),
  ];
  const system = [...meeting, ...domainOf(a.spans), ...domainOf(b.spans).map((bound) => primed(bound, b.spans))];
  const shared = a.spans.findIndex(({ loop }, depth) => loop.header !== b.spans[depth]?.loop.header);
  const common = shared < 0 ? a.spans : a.spans.slice(0, shared);
  const steps = common.map(({ loop }) => primed(Polynomial.iteration(loop), b.spans).minus(Polynomial.iteration(loop)));
  const ties = [...meeting, ...[...a.spans, ...b.spans].flatMap(({ first, last }) => [first, last])];
  const isFree = common.map(({ loop, first, last }, depth) => {
    const names = (tie: Polynomial): boolean =>
      tie.leaves.some((leaf) => leaf.kind === "iteration" && leaf.loop.header === loop.header);
    const isSameSpan = first.equals(b.spans[depth].first) && last.equals(b.spans[depth].last);
    return isSameSpan && !ties.some(names) && !last.minus(first).variesIn(common[0].loop);
  });
  const vectors = findVectors(system, steps, isFree);
  if (vectors === undefined) return { kind: "unknown" };
  const distance = (depth: number): bigint | undefined => {
    const variable = Polynomial.product(1n, [{ kind: "iteration", key: "distance", loop: common[depth].loop }]);
    return onlyValue([...system, variable.minus(steps[depth]), steps[depth].minus(variable)], variable);
  };
  return { kind: "known", vectors, when, system, distance };
}

function independent(when: Condition): Dependence {
  return { kind: "known", vectors: [], when, system: [Polynomial.from(-1)], distance: () => undefined };
}

/** When the accesses pass each other at a distance within the innermost dimension, if they look as if they do. */
function gapBetween(rest: Difference, a: Access, b: Access): Condition {
  const offset = rest.first.constantTerm;
  const strides = [...stridesOf({ ...a, address: rest.first }), ...stridesOf({ ...b, address: rest.second })];
  const sizes = [a.bytes, b.bytes, ...strides.map((stride) => magnitude(stride.evaluate()))];
  const reach = sizes.every((size) => magnitude(offset) >= FAR_ELEMENTS * size) ? reachOf(rest, a, b) : undefined;
  if (reach === undefined) return conditions.never;
  return conditions.all([
    reach.when,
    offset > 0n ? conditions.atLeast(reach.low, 1) : conditions.atLeast(-1, reach.high),
  ]);
}

/** The same polynomial about a second, independent choice of iterations. */
export function primed(polynomial: Polynomial, spans: readonly Span[]): Polynomial {
  return polynomial.substitute((atom) =>
    atom.kind === "iteration" && spans.some(({ loop }) => loop.header === atom.loop.header)
      ? Polynomial.product(1n, [{ ...atom, key: `${atom.key}'` }])
      : undefined,
  );
}

/** The inequalities that say each iteration is within its span. */
export function domainOf(spans: readonly Span[]): Polynomial[] {
  return spans.flatMap(({ loop, first, last }) => [
    Polynomial.iteration(loop).minus(first),
    last.minus(Polynomial.iteration(loop)),
  ]);
}

/** Refines one loop at a time, dropping each prefix that has no solution. */
function findVectors(
  system: Polynomial[],
  steps: readonly Polynomial[],
  isFree: readonly boolean[],
): Direction[][] | undefined {
  let found = inequalities.mayHold(system) ? [{ vector: [] as Direction[], system }] : [];
  for (const [depth, step] of steps.entries()) {
    const choices: [Direction, Polynomial[]][] = [
      ["<", [step.minus(1)]],
      ["=", [step, step.times(-1)]],
      [">", [step.times(-1).minus(1)]],
    ];
    found = found.flatMap(({ vector, system }) => {
      if (isFree[depth]) return [{ vector: [...vector, "*" as const], system }];
      const refined = choices.map(([direction, more]) => ({
        vector: [...vector, direction],
        system: [...system, ...more],
      }));
      return refined.filter((choice) => inequalities.mayHold(choice.system));
    });
    if (found.length > MAX_VECTORS) return undefined;
  }
  return found.map(({ vector }) => vector);
}
