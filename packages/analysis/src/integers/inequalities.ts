// Fourier-Motzkin elimination. Each product of atoms is treated as a variable of its own, which forgets how
// products are related and so can only find too many solutions, never too few.
import { floorDivide, gcd } from "./interval.js";
import { Polynomial } from "./polynomial.js";

const MAX_INEQUALITIES = 200;

/** Divides out the common factor. Over the integers, that also rounds the constant down. */
function tightened(inequality: Polynomial): Polynomial {
  const factor = inequality.terms.reduce((all, term) => (term.key === "" ? all : gcd(all, term.coefficient)), 0n);
  if (factor <= 1n) return inequality;
  return Polynomial.sum(
    inequality.terms.map((term) => ({ ...term, coefficient: floorDivide(term.coefficient, factor) })),
  );
}

/** Keeps the tightest of each set of parallel inequalities. */
function pruned(system: readonly Polynomial[]): Polynomial[] {
  const tightest = new Map<string, Polynomial>();
  for (const inequality of system.map(tightened)) {
    if ((inequality.constant ?? -1n) >= 0n) continue;
    const { key } = inequality.minus(inequality.constantTerm);
    const other = tightest.get(key);
    if (other === undefined || inequality.constantTerm < other.constantTerm) tightest.set(key, inequality);
  }
  return [...tightest.values()];
}

export function coefficientOf(polynomial: Polynomial, key: string): bigint {
  return polynomial.terms.find((term) => term.key === key)?.coefficient ?? 0n;
}

function withoutKey(system: readonly Polynomial[], key: string): Polynomial[] {
  const below = system.filter((inequality) => coefficientOf(inequality, key) > 0n);
  const above = system.filter((inequality) => coefficientOf(inequality, key) < 0n);
  const combined = below.flatMap((low) =>
    above.map((high) => low.times(-coefficientOf(high, key)).plus(high.times(coefficientOf(low, key)))),
  );
  return pruned([...system.filter((inequality) => coefficientOf(inequality, key) === 0n), ...combined]);
}

/** What follows from `system`, whose polynomials are all at least zero, without naming `variable`, an atom. */
function eliminate(system: readonly Polynomial[], variable: Polynomial): Polynomial[] {
  return withoutKey(system, variable.terms[0].key);
}

/** False only if no integers make every polynomial of `system` at least zero. */
function mayHold(system: readonly Polynomial[]): boolean {
  let rest = pruned(system);
  while (rest.length > 0 && rest.length <= MAX_INEQUALITIES) {
    if (rest.some((inequality) => inequality.constant !== undefined)) return false;
    rest = withoutKey(rest, cheapestVariable(rest));
  }
  return true;
}

/** The only value that `variable`, an atom, can have in a solution of `system`, if that can be told. */
export function onlyValue(system: readonly Polynomial[], variable: Polynomial): bigint | undefined {
  const kept = variable.terms[0].key;
  let rest = pruned(system);
  while (rest.length <= MAX_INEQUALITIES) {
    const other = rest.flatMap((inequality) => inequality.terms).find(({ key }) => key !== "" && key !== kept);
    if (other === undefined) break;
    rest = withoutKey(rest, other.key);
  }
  const [low, high] = [variable, variable.times(-1)].map(
    (side) => rest.find((inequality) => inequality.minus(side).constant !== undefined)?.constantTerm,
  );
  return low !== undefined && -low === high ? high : undefined;
}

/** The one that adds the fewest inequalities. Those with small coefficients go first, since that loses no rounding. */
function cheapestVariable(system: readonly Polynomial[]): string {
  const counts = new Map<string, { below: number; above: number; isScaled: boolean }>();
  for (const { key, coefficient } of system.flatMap((inequality) => inequality.terms)) {
    if (key === "") continue;
    const count = counts.get(key) ?? { below: 0, above: 0, isScaled: false };
    count[coefficient > 0n ? "below" : "above"]++;
    count.isScaled ||= coefficient * coefficient > 1n;
    counts.set(key, count);
  }
  const costs = [...counts].map(([key, { below, above, isScaled }]) => ({
    key,
    cost: below * above * (isScaled ? 8 : 1),
  }));
  return costs.reduce((best, next) => (next.cost < best.cost ? next : best)).key;
}

/** Reasoning about systems of inequalities: lists of polynomials that are all at least zero. */
export const inequalities = {
  eliminate,
  mayHold,
  /** True only if `claim` is at least zero wherever `system` holds. */
  imply: (system: readonly Polynomial[], claim: Polynomial): boolean => !mayHold([...system, claim.times(-1).minus(1)]),
} as const;
