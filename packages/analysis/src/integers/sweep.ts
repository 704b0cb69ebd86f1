// Bounds on a polynomial over all the iterations of some loops, at a cost that does not depend on how many they are.

import type { Loop } from "../loops.js";
import type { Atom } from "./atom.js";
import { type Condition, conditions } from "./condition.js";
import { intervalOfWidth } from "./interval.js";
import { isTooLargeToExpand, type Monomial, type Polynomial } from "./polynomial.js";

/** The iterations of a loop from `first` to `last`, both included. They may name the loops of earlier spans. */
export interface Span {
  readonly loop: Loop;
  readonly first: Polynomial;
  readonly last: Polynomial;
}

/** A result that is right only `when` a condition holds. */
export interface Provided {
  readonly value: Polynomial;
  readonly when: Condition;
}

/** The sign that a polynomial has when its atoms are large and positive, as sizes are, but for what shortens a span. */
export function likelySign(polynomial: Polynomial, spans: readonly Span[] = []): 1 | -1 {
  const { min, max } = polynomial.range();
  if (min >= 0n || max <= 0n) return min >= 0n ? 1 : -1;
  const degreeOf = ({ factors }: Monomial): number =>
    factors.filter((atom) => atom.kind !== "bits" || atom.width > 8).length;
  const degree = Math.max(...polynomial.terms.map(degreeOf));
  const leading = polynomial.terms.filter((term) => degreeOf(term) === degree);
  const lead =
    leading.reduce((sum, term) => sum + term.coefficient, 0n) ||
    polynomial.evaluate((leaf) => (spans.some(({ last }) => subtracts(last, leaf)) ? 2n : 1000n));
  return lead < 0n ? -1 : 1;
}

function subtracts({ terms }: Polynomial, leaf: Atom): boolean {
  return terms.some(({ coefficient, key, factors }) =>
    coefficient < 0n ? key === leaf.key : factors.some((atom) => "of" in atom && subtracts(atom.of, leaf)),
  );
}

/** Whether a polynomial changes during the spans, which are nested, outermost first. */
function varies(polynomial: Polynomial, spans: readonly Span[]): boolean {
  return spans.length > 0 && polynomial.variesIn(spans[0].loop);
}

/** A lower bound, invariant in the spans' loops, or undefined if the polynomial is not linear in each. */
function least(polynomial: Polynomial, spans: readonly Span[]): Provided | undefined {
  let value = polynomial;
  const needs: Condition[] = [];
  for (let level = spans.length - 1; level >= 0; level--) {
    const { loop, first, last } = spans[level];
    const parts = value.linearIn(loop);
    if (parts === undefined || varies(parts.step, spans)) return undefined;
    const sign = likelySign(parts.step, spans);
    needs.push(conditions.atLeast(parts.step.times(sign), 0));
    value = parts.start.plus(parts.step.times(sign > 0 ? first : last));
  }
  return varies(value, spans) ? undefined : { value, when: conditions.all(needs) };
}

function greatest(polynomial: Polynomial, spans: readonly Span[]): Provided | undefined {
  const bound = least(polynomial.times(-1), spans);
  return bound && { value: bound.value.times(-1), when: bound.when };
}

/** Drops the wrapping at 31 bits or more from the atoms that `select` picks, provided that they do not wrap. */
function unwrapped(polynomial: Polynomial, select: (of: Polynomial) => boolean = () => true): Provided {
  if (isTooLargeToUnwrap(polynomial)) return { value: polynomial, when: conditions.always };
  const needs: Condition[] = [];
  const value = polynomial.substitute((atom) => {
    if (atom.kind !== "bits" || atom.width < 31 || !select(atom.of)) return undefined;
    const { min, max } = intervalOfWidth(atom.width, atom.signed);
    needs.push(conditions.between(atom.of, min, max));
    return atom.of;
  });
  return { value, when: conditions.all(needs) };
}

function isTooLargeToUnwrap({ terms }: Polynomial): boolean {
  return terms.some(
    (term) => isTooLargeToExpand(term) || term.factors.some((atom) => "of" in atom && isTooLargeToUnwrap(atom.of)),
  );
}

/** An invariant condition that implies that `condition` holds in every iteration; `never` if none is found. */
function always(condition: Condition, spans: readonly Span[]): Condition {
  if (!("of" in condition)) return conditions[condition.kind](condition.parts.map((part) => always(part, spans)));
  if (!varies(condition.of, spans)) return condition;
  const { value, when } = unwrapped(condition.of, (of) => varies(of, spans));
  const atLeast = (polynomial: Polynomial, limit: number): Condition => {
    const bound = least(polynomial, spans);
    return bound === undefined
      ? conditions.never
      : conditions.all([bound.when, conditions.atLeast(bound.value, limit)]);
  };
  const limit = condition.kind === "nonzero" ? 1 : 0;
  const sides = (condition.kind === "nonnegative" ? [value] : [value, value.times(-1)]).map((side) =>
    atLeast(side, limit),
  );
  return conditions.all([
    always(when, spans),
    condition.kind === "nonzero" ? conditions.any(sides) : conditions.all(sides),
  ]);
}

/** Turns statements about every iteration of nested loops into statements that can be checked before them. */
export const sweep = { least, greatest, always, unwrapped } as const;
