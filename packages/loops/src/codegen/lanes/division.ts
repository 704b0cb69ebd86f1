// Division and remainder, which have no vector operators, in forms that never trap.
import type { Operator } from "@reknit/ir-core";
import { add, and, bounded, max, mul, shr, sub, wrap } from "./arithmetic.js";
import { floatTerm, scalarTerm, toFloat, toInteger } from "./floats.js";
import { equal, less, select } from "./masks.js";
import { bitLength, capacity, fits, hull, isPowerOfTwo, magnitudeOf, power, signIn, smaller } from "./ranges.js";
import { bitsOf, isConstant, type LaneTerm } from "./terms.js";

/** A scalar `div` or `rem`. Where that would trap, the lane is not in use, and gets some number. */
export function divide(op: Operator, left: LaneTerm, right: LaneTerm): LaneTerm {
  const [bits, isSigned] = [bitsOf(op.type), op.signedness === "signed"];
  const [a, given] = [wrap(left, bits, isSigned), wrap(right, bits, isSigned)];
  const b = given.min >= 0n ? max(given, 1n) : select(equal(given, 0n), 1n, given);
  const isRemainder = op.operation === "rem";
  if (isRemainder && isConstant(b) && isPowerOfTwo(b.min) && a.min >= 0n) return and(a, b.min - 1n);

  const quotient = (isConstant(b) ? byConstant(a, b.min) : undefined) ?? throughFloats(a, b);
  if (quotient === undefined) {
    const overflows = isSigned && and(equal(a, -power(bits - 1)), equal(b, -1n));
    const divisor = overflows && !isRemainder ? select(overflows, 1n, b) : b;
    return scalarTerm(op, [a, divisor], op.type as "i32" | "i64");
  }
  if (!isRemainder) return quotient;
  const most = smaller(magnitudeOf(b) - 1n, magnitudeOf(a));
  return bounded(sub(a, mul(quotient, b)), { min: a.min < 0n ? -most : 0n, max: most });
}

function byConstant(a: LaneTerm, divisor: bigint): LaneTerm | undefined {
  if (divisor < 0n) {
    const opposite = byConstant(a, -divisor);
    return opposite && sub(0n, opposite);
  }
  const quotient = roundedTowardZero(a, divisor);
  return quotient && bounded(quotient, hull(a.min / divisor, a.max / divisor));
}

function roundedTowardZero(a: LaneTerm, divisor: bigint): LaneTerm | undefined {
  const isNegative = less(a, 0n);
  if (isPowerOfTwo(divisor)) {
    const raised = bounded(add(a, and(isNegative, divisor - 1n)), hull(a.min, a.max, divisor - 2n));
    return shr(raised, BigInt(bitLength(divisor) - 1));
  }
  const length = BigInt(bitLength(divisor));
  if (isPowerOfTwo(divisor + 1n) && a.min >= 0n && a.max < divisor * (divisor + 2n) && length <= 16n) {
    return shr(add(add(a, 1n), shr(a, length)), length);
  }
  if (signIn(32, a) === undefined) return undefined;
  // The least shift at which the error of the rounded-up reciprocal stays below one part in the divisor.
  let shift = 0n;
  const reciprocal = (): bigint => (1n << shift) / divisor + 1n;
  while ((reciprocal() * divisor - (1n << shift)) * magnitudeOf(a) >= 1n << shift) shift++;
  const factor = reciprocal();
  if (shift >= 64n) return undefined;
  if (fits(hull(factor), 32, a.min < 0n)) return sub(shr(mul(a, factor), shift), isNegative);
  // One bit too long for a widening multiplication, so that bit is added apart.
  const rest = mul(a, factor - power(32));
  if (shift < 32n || signIn(64, rest) === undefined) return undefined;
  return sub(shr(add(shr(rest, 32n), a), shift - 32n), isNegative);
}

/** A float quotient never rounds up to the next integer while the dividend is shorter than its fraction. */
function throughFloats(a: LaneTerm, b: LaneTerm): LaneTerm | undefined {
  const bits = fits(a, 23, true) && fits(b, 23, true) ? 32 : 64;
  const [x, y] = [toFloat(a, bits), toFloat(b, bits)];
  if (x === undefined || y === undefined) return undefined;
  const isNatural = a.min >= 0n && b.min >= 0n;
  const range = isNatural ? hull(0n, a.max) : hull(-magnitudeOf(a), magnitudeOf(a));
  const isSigned = signIn(32, range);
  if (isSigned === undefined && !fits(a, 32, true)) return undefined;
  const ratio = floatTerm(bits, "div", x, y);
  const quotient = toInteger(ratio, bits, capacity(32, isSigned ?? true)) as LaneTerm;
  if (isSigned !== undefined) return bounded(quotient, range);
  // Only this quotient is too large for the conversion.
  return sub(quotient, and(equal(a, -power(31)), equal(b, -1n)));
}
