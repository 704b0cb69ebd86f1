// Arguments that aim at a run-time guard from both sides.
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";

/** The bytes that code touches around a pointer: from `low` up to but not including `high`. */
export interface Extent {
  readonly low: number;
  readonly high: number;
}

/**
 * Chooses a pointer for each extent. A tame layout keeps them apart and in bounds. Any other has some that touch,
 * overlap by a byte or by much, end at or past the end of memory, or start below its beginning.
 */
export function placeExtents(random: Random, extents: readonly Extent[], unit: number, isTame: boolean): number[] {
  const sizes = extents.map(({ low, high }) => high - low);
  const spacing = Math.min(16384, (PAGE / extents.length) & -1024);
  const starts = sizes.map((_, index) => 1024 + spacing * index);
  if (!isTame && extents.length > 0) {
    const [moved, other = moved] = random.shuffled([...extents.keys()]);
    const slip = random.pick([0, unit, 1, 0, unit, 2 * unit, 3 * unit, 5 * unit, sizes[moved] >> 1]);
    const near = random.int(0, 12) * (random.chance(0.5) ? -unit : unit);
    starts[moved] = random.weighted([
      [3, starts[moved]],
      [2, starts[other] - extents[other].low + extents[moved].low],
      [3, starts[other] + near],
      [3, starts[other] + sizes[other] - slip],
      [3, starts[other] - sizes[moved] + slip],
      [4, PAGE - sizes[moved] + slip],
      [1, -slip],
      [2, -random.pick([1, 3, 8, 5])],
      [1, 60 - slip],
    ]);
  }
  return starts.map((start, index) => (start - extents[index].low) | 0);
}

/** A trip count, usually from 2 to `usual`. */
export function drawCount(random: Random, usual: number, isTame: boolean): number {
  const count = random.int(2, usual);
  if (isTame) return count;
  return random.weighted([
    [60, count],
    [8, 1],
    [5, 0],
    [1, -1],
    [0.2, -0x80000000],
    [0.2, 0x40000001],
  ]);
}

/** A number to compute with, start an index at or divide by: often where signed or unsigned arithmetic wraps. */
export function drawScalar(random: Random, isTame: boolean): number {
  if (isTame || !random.chance(0.45)) return random.int(1, 3);
  return (random.pick([0, 0, 0x80000000, 0x40000000]) - random.pick([0, 0, 1, 2, 3, 5, 9])) | 0;
}
