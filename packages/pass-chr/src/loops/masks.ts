// An index such as `hash & 255` follows no counter, but it is in range if its largest value is.
import { type Atom, type Condition, conditions, type Loop, Polynomial } from "@reknit/analysis";

/** A wider mask is more likely a conversion than the size of a table, and a guard that fails loses the whole loop. */
const MAX_WIDTH = 12;

/** A condition that implies this one, with the worst case in place of each small mask that varies in the loop. */
export function withoutMasks(condition: Condition, loop: Loop): Condition {
  if (!("of" in condition)) return conditions[condition.kind](condition.parts.map((part) => withoutMasks(part, loop)));
  if (condition.kind !== "nonnegative") return condition;
  let worst = condition.of;
  for (const term of condition.of.terms) {
    const part = Polynomial.sum([term]);
    if (term.factors.length !== 1 || !isSmallMask(term.factors[0]) || !part.variesIn(loop)) continue;
    worst = worst.minus(part).plus(part.range().min);
  }
  return worst === condition.of ? condition : conditions.atLeast(worst, 0);
}

function isSmallMask(atom: Atom): boolean {
  return atom.kind === "bits" && !atom.signed && atom.width <= MAX_WIDTH;
}
