// A loop with a run-time step runs `distance / step` times, so its last index holds `step * (distance / step)`. That is
// at most `distance`, which is all that a check needs, and spares the guard a division.
import { type Condition, conditions, Polynomial } from "@reknit/analysis";

/** A condition that implies this one, without the divisions by run-time values that can be done without. */
export function withoutDivisions(condition: Condition): Condition {
  if (!("of" in condition)) return conditions[condition.kind](condition.parts.map(withoutDivisions));
  const { kind, of } = condition;
  const quotient = of.terms
    .flatMap(({ factors }) => factors)
    .find((atom) => atom.kind === "quotient" && atom.divisor.constant === undefined);
  if (kind !== "nonnegative" || quotient?.kind !== "quotient") return condition;
  const { of: dividend, divisor } = quotient;
  const product = Polynomial.product(1n, [quotient]).times(divisor);
  const [lead] = product.terms;
  const multiple = (of.terms.find(({ key }) => key === lead.key)?.coefficient ?? 0n) / lead.coefficient;
  const rest = of.minus(product.times(multiple));
  if (rest.terms.some(({ factors }) => factors.some(({ key }) => key === quotient.key))) return condition;
  const worst = multiple < 0n ? dividend : dividend.minus(divisor).plus(1);
  return conditions.all([conditions.atLeast(divisor, 1), conditions.atLeast(rest.plus(worst.times(multiple)), 0)]);
}
