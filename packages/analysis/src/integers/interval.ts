/** The integers from `min` to `max`, both included. */
export interface Interval {
  readonly min: bigint;
  readonly max: bigint;
}

const byWidth = Array.from({ length: 65 }, (_, width): [Interval, Interval] => {
  const size = 1n << BigInt(width);
  return [
    { min: 0n, max: size - 1n },
    { min: -size / 2n, max: size / 2n - 1n },
  ];
});

/** What `width` bits, at most 64, can hold. */
export function intervalOfWidth(width: number, signed: boolean): Interval {
  return byWidth[width][Number(signed)];
}

export function isWithin(inner: Interval, outer: Interval): boolean {
  return inner.min >= outer.min && inner.max <= outer.max;
}

export function intersect(a: Interval, b: Interval | undefined): Interval {
  return b === undefined ? a : { min: larger(a.min, b.min), max: smaller(a.max, b.max) };
}

export function multiply(a: Interval, b: Interval): Interval {
  const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
  return { min: corners.reduce(smaller), max: corners.reduce(larger) };
}

export function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

export function magnitude(a: bigint): bigint {
  return a < 0n ? -a : a;
}

export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [magnitude(a), magnitude(b)];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

/** Rounds toward minus infinity. The divisor is positive. */
export function floorDivide(a: bigint, divisor: bigint): bigint {
  return a / divisor - (a % divisor < 0n ? 1n : 0n);
}

/** For a number other than zero. */
export function trailingZeros(a: bigint): number {
  return (a & -a).toString(2).length - 1;
}
