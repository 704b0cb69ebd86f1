// Sizes are unknown until run time, so choices between equally correct guards are made by trying plausible ones.
// No guess is trusted: a wrong one only makes a guard fail.
import { type Atom, type Condition, conditions, type Polynomial } from "@reknit/analysis";

export type Sample = (leaf: Atom) => bigint;

const MAX_REPAIRS = 4;

function scattered(scale: number, seed: number): Sample {
  return ({ key }) => {
    let hash = seed;
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x9e3779b1) >>> 7;
    return BigInt(scale + (hash % scale));
  };
}

/** Every remainder by 16 occurs, so a test of low bits comes out both ways. */
export const largeSamples: readonly Sample[] = [
  ...Array.from({ length: 16 }, (_, step) => () => BigInt(1000 + step)),
  ...[1, 2, 3, 4].map((seed) => scattered(seed > 2 ? 500 : 100, seed)),
];

const variedSamples: readonly Sample[] = [
  () => 12n,
  () => 48n,
  scattered(24, 1),
  scattered(24, 2),
  ...largeSamples.slice(-5),
];

/** The keys of the values in the terms with this sign. */
function keysWithSign({ terms }: Polynomial, sign: 1n | -1n): string[] {
  const keysOf = (atom: Atom): string[] => ("of" in atom ? atom.of.leaves : [atom]).map(({ key }) => key);
  return terms.flatMap(({ coefficient, factors }) => (coefficient * sign > 0n ? factors.flatMap(keysOf) : []));
}

/**
 * Sizes are 1000, except an element's, and what would leave nothing of a loop's length: a margin, a filter's radius or
 * a step. `walks` has the strides of each access that moves, outermost first; that of a row is undefined.
 */
export function typicalSizes(lengths: readonly Polynomial[], walks: readonly (Polynomial | undefined)[][]): Sample {
  const keysIn = (polynomial: Polynomial | undefined): string[] => polynomial?.leaves.map(({ key }) => key) ?? [];
  const rows = [
    ...lengths.slice(0, 1).flatMap((length) => (length.evaluate() < 100n ? [] : keysWithSign(length, 1n))),
    ...walks.flatMap(([outer, inner]) =>
      outer?.constant && inner?.terms.length === 1 && keysIn(inner).length === 1 ? keysIn(inner) : [],
    ),
  ];
  const divisorsIn = ({ terms }: Polynomial): string[] =>
    terms.flatMap(({ factors }) =>
      factors.flatMap((atom) => (atom.kind === "quotient" ? keysWithSign(atom.divisor, 1n) : [])),
    );
  const short = lengths.filter((length) => length.evaluate() < 100n);
  const margins = short.flatMap((length) => [...keysWithSign(length, -1n), ...divisorsIn(length)]);
  const elements = walks
    .filter((strides) => strides.length > 1)
    .flatMap((strides) =>
      strides
        .flatMap(keysIn)
        .filter((key) => strides.every((each) => each === undefined || keysIn(each).includes(key))),
    )
    .filter((key) => !lengths.flatMap(keysIn).includes(key));
  const small = new Set([...margins, ...elements].filter((key) => !rows.includes(key)));
  return (leaf) => (small.has(leaf.key) ? 3n : 1000n);
}

/** Exact, for the values of the sample. */
export function holdsFor(condition: Condition, sample: Sample): boolean {
  if (!("of" in condition))
    return condition.parts[condition.kind === "all" ? "every" : "some"]((part) => holdsFor(part, sample));
  const value = condition.of.evaluate(sample);
  return condition.kind === "nonnegative" ? value >= 0n : (value === 0n) === (condition.kind === "zero");
}

function testsLowBits(condition: Condition): boolean {
  const isLow = (atom: Atom): boolean => atom.kind === "bits" && atom.width <= 3;
  return conditions.polynomialsIn(condition).some(({ terms }) => terms.some(({ factors }) => factors.some(isLow)));
}

export function isPlausible(condition: Condition, typical: Sample): boolean {
  // Most sizes are round, so it is no use if only those with a remainder pass.
  const mask = testsLowBits(condition) ? ~7n : -1n;
  if (variedSamples.some((sample) => holdsFor(condition, (leaf) => sample(leaf) & mask))) return true;
  // A stride that is a value of its own only has to be large enough.
  let sample = typical;
  for (let repairs = 0; repairs < MAX_REPAIRS && !holdsFor(condition, sample); repairs++) {
    const previous = sample;
    const short = conditions.polynomialsIn(condition).filter((polynomial) => polynomial.evaluate(previous) < 0n);
    const harmful = new Set(short.flatMap((polynomial) => keysWithSign(polynomial, -1n)));
    const raised = new Set(short.flatMap((polynomial) => keysWithSign(polynomial, 1n)));
    sample = (leaf) => previous(leaf) * (raised.has(leaf.key) && !harmful.has(leaf.key) ? 64n : 1n);
  }
  return holdsFor(condition, sample);
}
