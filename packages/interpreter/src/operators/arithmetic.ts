// The arithmetic that JavaScript does not have, or does differently.
import { trap } from "../stop.js";

export function countTrailingZeros(value: number): number {
  return value === 0 ? 32 : 31 - Math.clz32(value & -value);
}

export function countOnes(value: number): number {
  let count = 0;
  for (let rest = value | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export function divisor<Integer extends number | bigint>(value: Integer): Integer {
  return value === 0 || value === 0n ? trap("divide-by-zero") : value;
}

/** Only the least integer divided by -1 reaches the limit. */
export function quotient<Integer extends number | bigint>(value: Integer, limit: Integer): Integer {
  return value >= limit ? trap("integer-overflow") : value;
}

export function rotateLeft64(value: bigint, count: number): bigint {
  return (value << BigInt(count & 63)) | (value >> BigInt(-count & 63));
}

/** Rounds to an integer, and a half to the even one. */
export function nearest(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Drops the fraction, and traps unless `min <= result < limit`. */
export function truncate(value: number, min: number, limit: number): number {
  if (Number.isNaN(value)) trap("invalid-conversion");
  const whole = Math.trunc(value);
  return whole >= min && whole < limit ? whole : trap("integer-overflow");
}

export function clamp(value: number, min: number, max: number): number {
  return Number.isNaN(value) ? 0 : Math.min(Math.max(value, min), max);
}

export function saturate64(value: number, min: bigint, max: bigint): bigint {
  if (Number.isNaN(value)) return 0n;
  return value <= min ? min : value >= max ? max : BigInt(Math.trunc(value));
}

interface FloatFormat {
  readonly precision: number;
  /** The exponent of the smallest subnormal. */
  readonly minExponent: number;
}

export const single: FloatFormat = { precision: 24, minExponent: -149 };
export const double: FloatFormat = { precision: 53, minExponent: -1074 };

/** Rounds `integer * 2^exponent` once, to nearest and even. Going through a double would round a single twice. */
export function roundExact(integer: bigint, exponent: number, { precision, minExponent }: FloatFormat): number {
  const magnitude = integer < 0n ? -integer : integer;
  const dropped = Math.max(magnitude.toString(2).length - precision, minExponent - exponent, 0);
  let kept = magnitude >> BigInt(dropped);
  const twiceRest = (magnitude - (kept << BigInt(dropped))) * 2n;
  const unit = 1n << BigInt(dropped);
  if (twiceRest > unit || (twiceRest === unit && (kept & 1n) === 1n)) kept++;
  return (integer < 0n ? -1 : 1) * Number(kept) * powerOfTwo(exponent + dropped);
}

const bits = new DataView(new ArrayBuffer(8));

/** The language does not promise that `2 ** exponent` is exact. */
function powerOfTwo(exponent: number): number {
  if (exponent > 1023) return Number.POSITIVE_INFINITY;
  bits.setBigUint64(0, exponent < -1022 ? 1n << BigInt(exponent + 1074) : BigInt(exponent + 1023) << 52n);
  return bits.getFloat64(0);
}

/** A finite number as `integer * 2^exponent`. */
function decompose(value: number): [integer: bigint, exponent: number] {
  bits.setFloat64(0, value);
  const field = (bits.getUint16(0) >> 4) & 0x7ff;
  const magnitude = BigInt.asUintN(52, bits.getBigUint64(0)) | (field === 0 ? 0n : 1n << 52n);
  return [value < 0 ? -magnitude : magnitude, Math.max(field, 1) - 1075];
}

/** `x * y + z` with a single rounding. */
export function fusedMultiplyAdd(x: number, y: number, z: number, format: FloatFormat): number {
  if (!Number.isFinite(x) || !Number.isFinite(y) || x === 0 || y === 0) return x * y + z;
  if (!Number.isFinite(z)) return z;
  const [[xInteger, xExponent], [yInteger, yExponent], [zInteger, zExponent]] = [x, y, z].map(decompose);
  const exponent = Math.min(xExponent + yExponent, zExponent);
  const product = (xInteger * yInteger) << BigInt(xExponent + yExponent - exponent);
  return roundExact(product + (zInteger << BigInt(zExponent - exponent)), exponent, format);
}
