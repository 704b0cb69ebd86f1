// The numbers at which arithmetic goes wrong.
import type { Random } from "../../random.js";

type IntegerType = "i32" | "i64";

const bitsOf = (type: IntegerType): number => (type === "i32" ? 32 : 64);

function drawBits(random: Random, bits: number): bigint {
  return BigInt.asUintN(bits, (BigInt(random.word()) << 32n) | BigInt(random.word() >>> 0));
}

/** A signed integer that is small, round, at or beside a power of two or a limit, or arbitrary in any width. */
export function drawInteger(random: Random, type: IntegerType): bigint {
  const bits = bitsOf(type);
  const beside = (value: bigint): bigint => value + random.pick([0n, -1n, 1n]);
  const magnitude = random.weighted<() => bigint>([
    [5, () => BigInt(random.int(1, 20))],
    [2, () => beside(0n)],
    [2, () => beside(1n << BigInt(bits - 1))],
    [3, () => 1n << BigInt(random.int(1, bits - 1))],
    [2, () => beside(1n << BigInt(random.int(1, bits - 1)))],
    [1, () => 10n ** BigInt(random.int(1, 9))],
    [3, () => drawBits(random, random.int(1, bits))],
    [2, () => drawBits(random, bits)],
  ])();
  return BigInt.asIntN(bits, random.chance(0.25) ? -magnitude : magnitude);
}

/** An operand for code with these constants: at or beside one, its negation, or its last multiple before a limit. */
export function drawOperand(random: Random, type: IntegerType, constants: readonly bigint[]): bigint {
  if (constants.length === 0 || !random.chance(0.65)) return drawInteger(random, type);
  const bits = bitsOf(type);
  const [constant, half] = [random.pick(constants), 1n << BigInt(bits - 1)];
  const lastMultiple = (limit: bigint, of: bigint): bigint => (of === 0n ? limit : limit - (limit % of));
  const centre = random.weighted<() => bigint>([
    [2, () => constant],
    [1, () => -constant],
    [3, () => lastMultiple(random.pick([half - 1n, -half]), constant)],
    [3, () => lastMultiple(2n * half - 1n, BigInt.asUintN(bits, constant))],
    [1, () => lastMultiple(drawInteger(random, type), constant)],
  ])();
  return BigInt.asIntN(bits, centre + random.pick([0n, -1n, 1n]));
}

/** A float that is small, a power of two of any size, inexact, or special. */
export function drawFloat(random: Random, type: "f32" | "f64"): number {
  const [least, most] = type === "f32" ? [-149, 127] : [-1074, 1023];
  const magnitude = random.weighted<() => number>([
    [4, () => random.int(0, 20) / random.pick([1, 2, 10])],
    [2, () => 2 ** random.int(-8, 64)],
    [2, () => 2 ** random.pick([least, most, least + random.int(0, 60), most - random.int(0, 8)])],
    [3, () => random.word() / 701],
    [2, () => random.pick([0, Infinity, Number.NaN])],
  ])();
  return random.chance(0.3) ? -magnitude : magnitude;
}
