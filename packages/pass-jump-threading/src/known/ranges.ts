// Sets of integers that are one run on the circle of wrapping numbers, which serves signed and unsigned tests alike.

export type Width = 32 | 64;

/** The `count` numbers from `low` on, wrapping. `low` is unsigned. */
export interface Range {
  readonly low: bigint;
  readonly count: bigint;
}

const sizeOf = (width: Width): bigint => (width === 32 ? 0x1_0000_0000n : 0x1_0000_0000_0000_0000n);

export function rangeFrom(low: bigint, count: bigint, width: Width): Range {
  return { low: BigInt.asUintN(width, low), count };
}

export function everything(width: Width): Range {
  return { low: 0n, count: sizeOf(width) };
}

export function complement({ low, count }: Range, width: Width): Range {
  return rangeFrom(low + count, sizeOf(width) - count, width);
}

export function includes(outer: Range, inner: Range, width: Width): boolean {
  return outer.count === sizeOf(width) || BigInt.asUintN(width, inner.low - outer.low) + inner.count <= outer.count;
}

/** Holds every number that both do. Where those make two runs, it is the smaller of the two ranges. */
export function intersect(a: Range, b: Range, width: Width): Range {
  const aInB = BigInt.asUintN(width, a.low - b.low);
  const bInA = BigInt.asUintN(width, b.low - a.low);
  const least = (x: bigint, y: bigint): bigint => (x < y ? x : y);
  if (aInB < b.count && bInA < a.count) return a.count <= b.count ? a : b;
  if (aInB < b.count) return { low: a.low, count: least(a.count, b.count - aInB) };
  return { low: b.low, count: bInA < a.count ? least(b.count, a.count - bInA) : 0n };
}

/** A set of the five ways in which two integers can be ordered: equal, or less or greater with and without a sign. */
export type Orders = number;

export const EQUAL = 1;
const [BOTH_LESS, ONLY_SIGNED_LESS, ONLY_UNSIGNED_LESS, BOTH_GREATER] = [2, 4, 8, 16];
export const ANY_ORDER = 31;
export const SIGNED_LESS = BOTH_LESS | ONLY_SIGNED_LESS;
export const UNSIGNED_LESS = BOTH_LESS | ONLY_UNSIGNED_LESS;

/** The same, seen from the other operand. */
export function mirror(orders: Orders): Orders {
  const move = (from: number, to: number): number => (orders & from ? to : 0);
  return (
    (orders & EQUAL) |
    move(BOTH_LESS, BOTH_GREATER) |
    move(BOTH_GREATER, BOTH_LESS) |
    move(ONLY_SIGNED_LESS, ONLY_UNSIGNED_LESS) |
    move(ONLY_UNSIGNED_LESS, ONLY_SIGNED_LESS)
  );
}

/** The numbers for which a comparison with `limit` holds. `orders` are those of one comparison operator. */
export function satisfying(orders: Orders, limit: bigint, width: Width): Range {
  if (orders === EQUAL) return { low: limit, count: 1n };
  const strict = orders & ~EQUAL;
  if (strict !== SIGNED_LESS && strict !== UNSIGNED_LESS) {
    return complement(satisfying(ANY_ORDER ^ orders, limit, width), width);
  }
  const low = strict === SIGNED_LESS ? sizeOf(width) / 2n : 0n;
  return { low, count: BigInt.asUintN(width, limit - low) + BigInt(orders & EQUAL) };
}
