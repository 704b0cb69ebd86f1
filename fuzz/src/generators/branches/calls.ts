import type { Call } from "../../case/case.js";
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";
import { arrayHeader } from "../toolkit/arrays.js";
import { drawCount, placeExtents } from "../toolkit/inputs.js";
import type { Usual } from "./conditions.js";

const WORDS = 12;

export interface CallShape {
  readonly hasHeader: boolean;
  /** How often only the first words at `a` are in bounds. */
  readonly atEndOfMemory: number;
}

export function drawUsual(random: Random): Usual {
  return { word: random.word(), index: random.int(1, 4), length: 40, divisor: random.int(4, 9) };
}

/** The usual call, or one that strays from it in a way or two. */
export function drawCall(random: Random, usual: Usual, shape: CallShape, isUsual: boolean): Call {
  const strays = (probability: number): boolean => !isUsual && random.chance(probability);
  const flipped = (probability: number): number =>
    strays(probability) ? usual.word ^ (1 << random.pick([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 31])) : usual.word;
  const n = drawCount(random.part("n"), 6, isUsual);
  const word = strays(0.15) ? random.word() : flipped(0.5);
  const wraps = strays(0.15);
  const index = wraps
    ? (random.pick([0, 0x80000000]) - random.int(0, 9)) | 0
    : usual.index + (strays(0.2) ? random.int(-1, 3) : 0);
  const tight = (): number => (index + random.int(0, 8) + (random.chance(0.5) ? n : 0) - 1) | 0;
  const length = strays(wraps ? 0.7 : 0.05) ? random.pick([-1, 0x7fffffff, 0]) : strays(0.35) ? tight() : usual.length;
  const divisor = strays(0.3) ? random.pick([0, 0, -1, usual.divisor + 1, usual.divisor - 2]) : usual.divisor;
  const extents = [4 * WORDS, 4 * (usual.index + 4)].map((high) => ({ low: 0, high }));
  const [placed, b] = placeExtents(random.part("places"), extents, 4, !strays(0.35));
  const a = strays(shape.atEndOfMemory) ? PAGE - random.pick([4, 8, 6]) : placed;
  const writes = [{ address: a, words: Array.from({ length: WORDS }, () => flipped(0.08)) }];
  if (shape.hasHeader) writes.push({ ...arrayHeader(0, b, 0), words: [b, Math.imul(4, length)] });
  return { name: "run", args: [a, b, word, index, length, divisor, n], writes };
}
