// The bounds of a term from those of its operands, over the integers without wrapping.
import type { Interval } from "@reknit/analysis";
import type { Shape } from "./terms.js";

export const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const power = (bits: number): bigint => 1n << BigInt(bits);
export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);
export const isPowerOfTwo = (value: bigint): boolean => value > 0n && (value & (value - 1n)) === 0n;
export const magnitudeOf = ({ min, max }: Interval): bigint => larger(-min, max);

export function hull(...values: readonly bigint[]): Interval {
  return { min: values.reduce(smaller), max: values.reduce(larger) };
}

export const union = (a: Interval, b: Interval): Interval => hull(a.min, a.max, b.min, b.max);

/** What so many bits can hold. */
export function capacity(bits: number, isSigned: boolean): Interval {
  return isSigned ? { min: -power(bits - 1), max: power(bits - 1) - 1n } : { min: 0n, max: power(bits) - 1n };
}

export function wrapped(value: bigint, bits: number, isSigned: boolean): bigint {
  return isSigned ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
}

export function fits({ min, max }: Interval, bits: number, isSigned: boolean): boolean {
  return wrapped(min, bits, isSigned) === min && wrapped(max, bits, isSigned) === max;
}

/** Whether so many bits hold all of these as signed, or else as unsigned. Undefined if neither. */
export function signIn(bits: number, ...ranges: readonly Interval[]): boolean | undefined {
  return [true, false].find((isSigned) => ranges.every((range) => fits(range, bits, isSigned)));
}

export const MASK: Interval = { min: -1n, max: 0n };
export const isMask = ({ min, max }: Interval): boolean => min >= -1n && max <= 0n;
const maskOf = (isTrue: boolean, isFalse: boolean): Interval => (isTrue ? hull(-1n) : isFalse ? hull(0n) : MASK);

function bitwise(kind: "and" | "or" | "xor", a: Interval, b: Interval): Interval {
  if (a.min === a.max && b.min === b.max) {
    return hull(kind === "and" ? a.min & b.min : kind === "or" ? a.min | b.min : a.min ^ b.min);
  }
  const natural = [a, b].filter(({ min }) => min >= 0n);
  if (kind === "and" && natural.length > 0) return hull(0n, natural.map(({ max }) => max).reduce(smaller));
  if (kind === "or" && isMask(a) && isMask(b)) return maskOf(a.max < 0n || b.max < 0n, false);
  const size = power(bitLength(hull(a.max, b.max, ~a.min, ~b.min).max));
  return { min: natural.length === 2 ? 0n : -size, max: size - 1n };
}

export function rangeOf(shape: Shape, [a, b, c]: readonly Interval[]): Interval {
  switch (shape.kind) {
    case "add":
      return { min: a.min + b.min, max: a.max + b.max };
    case "sub":
      return { min: a.min - b.max, max: a.max - b.min };
    case "mul":
      return hull(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
    case "shl":
      return hull(a.min << b.min, a.min << b.max, a.max << b.min, a.max << b.max);
    case "shr":
      return hull(a.min >> b.min, a.min >> b.max, a.max >> b.min, a.max >> b.max);
    case "and":
    case "or":
    case "xor":
      return bitwise(shape.kind, a, b);
    case "min":
      return { min: smaller(a.min, b.min), max: smaller(a.max, b.max) };
    case "max":
      return { min: larger(a.min, b.min), max: larger(a.max, b.max) };
    case "abs":
      return { min: hull(0n, a.min, -a.max).max, max: magnitudeOf(a) };
    case "popcnt":
      return hull(0n, BigInt(bitLength(a.max)));
    case "lt":
      return maskOf(a.max < b.min, a.min >= b.max);
    case "eq":
      return maskOf(a.min === b.max && a.max === b.min, a.max < b.min || b.max < a.min);
    case "select":
      return a.max < 0n ? b : a.min === 0n ? c : union(b, c);
    case "wrap": {
      const [min, max] = [a.min, a.max].map((end) => wrapped(end, shape.bits, shape.isSigned));
      return max - min === a.max - a.min ? { min, max } : capacity(shape.bits, shape.isSigned);
    }
    default:
      return shape.range;
  }
}
