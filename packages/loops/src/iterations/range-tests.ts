// Compilers write `low <= x && x < low + size` as one unsigned test of `x - low`, which is meant to wrap.
import { type Atom, type Condition, conditions, type Loop, Polynomial } from "@reknit/analysis";

const MAX_SIGNED = 2n ** 31n - 1n;

/** An unsigned reading of a difference. */
export function isMeantToWrap(atom: Atom): boolean {
  return atom.kind === "bits" && !atom.signed && atom.of.terms.some(({ coefficient }) => coefficient < 0n);
}

/** An equal condition with such tests in two halves again, each where `grants` can see to what that takes. */
export function splitRangeTests(condition: Condition, root: Loop, grants: (need: Condition) => boolean): Condition {
  if (!("of" in condition))
    return conditions[condition.kind](condition.parts.map((part) => splitRangeTests(part, root, grants)));
  if (condition.kind !== "nonnegative") return condition;
  for (const term of condition.of.terms) {
    const { coefficient, factors } = term;
    const [atom] = factors;
    if (factors.length !== 1 || atom.kind !== "bits" || atom.width !== 32 || !isMeantToWrap(atom)) continue;
    const rest = condition.of.minus(Polynomial.sum([term]));
    if (coefficient * coefficient !== 1n || rest.variesIn(root) || !atom.of.variesIn(root)) continue;
    const most = coefficient < 0n ? rest : rest.times(-1).minus(1);
    const need = [conditions.between(atom.of, -MAX_SIGNED, MAX_SIGNED), conditions.atLeast(MAX_SIGNED, most)];
    if (!grants(conditions.all(need))) return condition;
    const inside = conditions.between(atom.of, 0, most);
    return coefficient < 0n ? inside : conditions.not(inside);
  }
  return condition;
}
