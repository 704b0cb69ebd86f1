// Sizes are unknown until run time, so choices between equally correct guards are made by trying plausible ones.
// Nothing here is trusted: a wrong guess only makes a guard fail.
import type { Atom, Condition } from "@reknit/analysis";

type Sample = (leaf: Atom) => bigint;

function scattered(scale: number, seed: number): Sample {
  return ({ key }) => {
    let hash = seed;
    for (const char of key) hash = Math.imul(hash ^ char.charCodeAt(0), 0x9e3779b1) >>> 7;
    return BigInt(scale + (hash % scale));
  };
}

/** Every remainder by 16 occurs, so a test of low bits comes out both ways. */
export const largeSamples: readonly Sample[] = [
  ...Array.from({ length: 16 }, (_, step) => () => BigInt(1000 + step)),
  ...[1, 2, 3, 4].map((seed) => scattered(seed > 2 ? 500 : 100, seed)),
];

export const smallSamples: readonly Sample[] = [() => 48n, scattered(24, 1), scattered(24, 2)];

export function holdsFor(condition: Condition, sample: Sample): boolean {
  if (!("of" in condition))
    return condition.parts[condition.kind === "all" ? "every" : "some"]((part) => holdsFor(part, sample));
  const value = condition.of.evaluate(sample);
  return condition.kind === "nonnegative" ? value >= 0n : (value === 0n) === (condition.kind === "zero");
}

export function isPlausible(condition: Condition): boolean {
  return [() => 12n, ...smallSamples, ...largeSamples.slice(-5)].some((sample) => holdsFor(condition, sample));
}
