// Operands for which operators are most often got wrong, as bits.
import { constantOf } from "@reknit/ir-core";
import { constantTerm } from "./meaning/operators.js";

/** Gives a whole number below `bound`. */
export type Random = (bound: number) => number;

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)];

export function randomBits(random: Random, width: number): bigint {
  let bits = 0n;
  for (let made = 0; made < width; made += 16) bits = (bits << 16n) | BigInt(random(65536));
  return BigInt.asUintN(width, bits);
}

const floatBits = (width: number, value: number): bigint =>
  constantTerm(constantOf(width === 32 ? "f32" : "f64", value)).value as bigint;

/** Few enough to try in every pair. */
export function corners(width: number, isFloat: boolean): bigint[] {
  const sign = 1n << BigInt(width - 1);
  if (!isFloat) return [0n, 1n, 2n * sign - 1n, sign, sign - 1n, BigInt(width + 1)];
  const signallingNan = floatBits(width, -Infinity) + 1n;
  return [...[0, -0, 2.5, -Infinity].map((value) => floatBits(width, value)), signallingNan];
}

/** The corners, and the neighbours of each limit that a conversion or a narrower type has. */
export function edges(width: number, isFloat: boolean): bigint[] {
  const limits = (isFloat ? [0, 31, 32, 63, 64] : [7, 8, 15, 16, 24, 31, 32, 53]).filter(
    (bits) => isFloat || bits < width,
  );
  const points = limits.flatMap((bits) =>
    [1, -1].map((sign) => (isFloat ? floatBits(width, sign * 2 ** bits) : BigInt(sign * 2 ** bits))),
  );
  const others = isFloat
    ? [0.5, -1.5, -(2 ** 31) - 1, Infinity, Number.NaN].map((value) => floatBits(width, value))
    : [];
  const near = points.flatMap((point) => [point - 1n, point, point + 1n]);
  return [...corners(width, isFloat), ...near, ...others, 1n].map((bits) => BigInt.asUintN(width, bits));
}
