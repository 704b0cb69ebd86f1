// Bounds a polynomial that is linear in the counters, over just those iterations in which some tests pass.
import { type Condition, conditions, type Polynomial, type Provided, type Span, sweep } from "@reknit/analysis";
import { largeSamples } from "../samples.js";

/** -1 asks for a lower bound, and 1 for an upper one. */
export type Side = -1 | 1;

/**
 * `known` are at least zero wherever the polynomial matters, so adding a multiple of one moves it only one way. The
 * multiple that cancels a counter gives a bound from the test in place of the loop's: behind `y + k >= 0`, the index
 * `(y + k) * width + x` is at least `x`.
 */
export function linearBound(
  polynomial: Polynomial,
  side: Side,
  spans: readonly Span[],
  known: readonly Polynomial[],
): Provided | undefined {
  const sweepOut = side < 0 ? sweep.least : sweep.greatest;
  const needs: Condition[] = [];
  let [current, best] = [polynomial, sweepOut(polynomial, spans)];
  if (best === undefined) return undefined;
  for (const fact of known) {
    const loop = spans.findLast((span) => fact.linearIn(span.loop)?.step.equals(0) === false)?.loop;
    const step = loop && fact.linearIn(loop)?.step.constant;
    if (loop === undefined || (step !== 1n && step !== -1n)) continue;
    const weight = current.linearIn(loop)?.step.times(BigInt(-side) * step);
    if (weight === undefined || weight.variesIn(spans[0].loop) || weight.evaluate() <= 0n) continue;
    const shifted = current.plus(fact.times(weight).times(side));
    const bound = sweepOut(shifted, spans);
    if (bound === undefined || !isUsuallyPositive(best.value.minus(bound.value).times(side))) continue;
    [current, best] = [shifted, bound];
    needs.push(conditions.atLeast(weight, 0));
  }
  return { value: best.value, when: conditions.all([...needs, best.when]) };
}

function isUsuallyPositive(gain: Polynomial): boolean {
  return largeSamples.every((sample) => gain.evaluate(sample) > 0n);
}
