import { floorDivide, gcd } from "./interval.js";
import { Polynomial } from "./polynomial.js";
import { System } from "./system.js";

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

function coefficientOf(polynomial: Polynomial, key: string): bigint {
  return polynomial.terms.find((term) => term.key === key)?.coefficient ?? 0n;
}

/** What follows from `system`, whose polynomials are all at least zero, without naming `variable`, an atom. */
function eliminate(system: readonly Polynomial[], variable: Polynomial): Polynomial[] {
  const [{ key }] = variable.terms;
  const below = system.filter((inequality) => coefficientOf(inequality, key) > 0n);
  const above = system.filter((inequality) => coefficientOf(inequality, key) < 0n);
  const combined = below.flatMap((low) =>
    above.map((high) => low.times(-coefficientOf(high, key)).plus(high.times(coefficientOf(low, key)))),
  );
  return pruned([...system.filter((inequality) => coefficientOf(inequality, key) === 0n), ...combined]);
}

/** False only if no integers make every polynomial of `system` at least zero. */
function mayHold(system: readonly Polynomial[]): boolean {
  return !new System(system).project().isEmpty;
}

/** The only value that `variable`, an atom, can have in a solution of `system`, if that can be told. */
export function onlyValue(system: readonly Polynomial[], variable: Polynomial): bigint | undefined {
  const [{ key }] = variable.terms;
  const rest = new System(system).project(key);
  const [low, high] = [rest.constantBeside(key, 1), rest.constantBeside(key, -1)];
  return low !== undefined && -low === high ? high : undefined;
}

/** Reasoning about systems of inequalities: lists of polynomials that are all at least zero. */
export const inequalities = {
  eliminate,
  mayHold,
  /** True only if `claim` is at least zero wherever `system` holds. */
  imply: (system: readonly Polynomial[], claim: Polynomial): boolean => !mayHold([...system, claim.times(-1).minus(1)]),
} as const;
