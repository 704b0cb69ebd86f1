// Solves "in which iteration does this comparison first fail?" under wrapping arithmetic.
import type { Loop } from "../loops.js";
import { type Condition, conditions } from "./condition.js";
import { intervalOfWidth, magnitude } from "./interval.js";
import { Polynomial } from "./polynomial.js";
import { likelySign } from "./sweep.js";
import type { Comparison } from "./tests.js";

/** When a loop leaves by one exit, if no other exit, trap or endless inner loop stops it first. */
export interface ExitCount {
  /**
   * The iteration in which the exit is taken, from 0: the number of back edges taken. Code before the test runs once
   * more than this, and code after the test this many times. It is exact, and invariant in the loop.
   */
  readonly backEdges: Polynomial;
  /** What must hold on entry for `backEdges` to be right. It is invariant too. */
  readonly when: Condition;
}

type Linear = NonNullable<ReturnType<Polynomial["linearIn"]>>;

/** `stay` is what keeps the loop going. */
export function solveExit(loop: Loop, stay: Comparison): ExitCount | undefined {
  const linear = (polynomial: Polynomial): Linear | undefined => {
    const parts = polynomial.wrapped(stay.width).linearIn(loop);
    return parts === undefined || parts.start.variesIn(loop) || parts.step.variesIn(loop) ? undefined : parts;
  };
  if (stay.relation === "eq") return undefined;
  if (stay.relation === "ne") {
    const gap = linear(stay.left.minus(stay.right));
    return gap === undefined || gap.step.equals(0) ? undefined : untilZero(gap, stay.width);
  }
  const [left, right] = [linear(stay.left), linear(stay.right)];
  return left === undefined || right === undefined ? undefined : untilPassed(left, right, stay);
}

function untilZero({ start, step }: Linear, width: number): ExitCount | undefined {
  const stride = step.constant;
  if (stride !== undefined) {
    const distance = (stride > 0n ? start.times(-1) : start).bits(width, false);
    const size = magnitude(stride);
    const backEdges = distance.dividedBy(size);
    const rest = (size & (size - 1n)) === 0n ? distance.bits(size.toString(2).length - 1, false) : undefined;
    const when = size === 1n ? conditions.always : conditions.equal(rest ?? distance.minus(backEdges.times(size)), 0);
    return when === conditions.never ? undefined : { backEdges, when };
  }
  // A pointer that walks to `start + rows * step`: the distance is a multiple of the step by its spelling.
  const { quotient, remainder } = divide(start.times(-1), step);
  const limit = intervalOfWidth(width, true).max;
  if (!remainder.wrapped(width).equals(0)) {
    // Otherwise it must be one by its value, as what remains of a matrix is of its rows.
    const sign = likelySign(step);
    const [distance, size] = [start.times(-sign).bits(width, true), step.times(sign).bits(width, true)];
    const backEdges = distance.dividedBy(size);
    const isMultiple = conditions.equal(distance, backEdges.times(size));
    return {
      backEdges,
      when: conditions.all([conditions.atLeast(distance, 0), conditions.atLeast(size, 1), isMultiple]),
    };
  }
  const when = conditions.all([
    conditions.atLeast(quotient, 0),
    conditions.not(conditions.equal(step, 0)),
    conditions.between(start, -limit, limit),
    conditions.equal(remainder, 0),
  ]);
  return { backEdges: quotient, when };
}

function untilPassed(left: Linear, right: Linear, { relation, width, signed }: Comparison): ExitCount | undefined {
  const closing = left.step.minus(right.step);
  if ((closing.constant ?? 1n) <= 0n) return undefined;
  const { min, max } = intervalOfWidth(width, signed);
  const [from, to] = [left.start.bits(width, signed), right.start.bits(width, signed)];
  const reach = to
    .minus(from)
    .plus(closing)
    .minus(relation === "lt" ? 1 : 0);
  const backEdges = reach.dividedBy(closing);
  const ends = [from.plus(left.step.times(backEdges)), to.plus(right.step.times(backEdges))];
  const when = conditions.all([
    conditions.between(closing, 1, intervalOfWidth(64, true).max),
    conditions.between(reach, 0, intervalOfWidth(64, true).max),
    ...[left, right].flatMap(({ step }, side) => {
      if (step.equals(0)) return [];
      if (step.constant === undefined) return [conditions.between(ends[side], min, max)];
      return [step.constant > 0n ? conditions.atLeast(max, ends[side]) : conditions.atLeast(ends[side], min)];
    }),
  ]);
  return when === conditions.never ? undefined : { backEdges, when };
}

/** `dividend = quotient * divisor + remainder`, taking out the multiples of the divisor's leading term. */
export function divide(dividend: Polynomial, divisor: Polynomial): { quotient: Polynomial; remainder: Polynomial } {
  const lead = divisor.terms.reduce((best, term) => (term.factors.length > best.factors.length ? term : best));
  let quotient = Polynomial.zero;
  for (const { coefficient, factors } of dividend.terms) {
    const rest = [...factors];
    const hasLead = lead.factors.every((atom) => {
      const position = rest.findIndex((factor) => factor.key === atom.key);
      return position >= 0 && rest.splice(position, 1).length > 0;
    });
    if (hasLead && coefficient % lead.coefficient === 0n) {
      quotient = quotient.plus(Polynomial.product(coefficient / lead.coefficient, rest));
    }
  }
  return { quotient, remainder: dividend.minus(quotient.times(divisor)) };
}
