// Makes arithmetic terms, each in one form. A constant operand comes last, and `~x` is `-1 - x`.
import type { Interval } from "@reknit/analysis";
import { bitLength, fits, hull, isMask, isPowerOfTwo, larger, signIn, smaller } from "./ranges.js";
import { differenceOf, EXACTLY, totalOf } from "./sums.js";
import { isConstant, type LaneTerm } from "./terms.js";

export type Operand = LaneTerm | bigint;

export function termsOf(a: Operand, b: Operand): [LaneTerm, LaneTerm] {
  const { table } = (typeof a === "bigint" ? b : a) as LaneTerm;
  return [typeof a === "bigint" ? table.constant(a) : a, typeof b === "bigint" ? table.constant(b) : b];
}

/** The operands of a commutative operation, in their one order. */
export function ordered(left: Operand, right: Operand): [LaneTerm, LaneTerm] {
  const [a, b] = termsOf(left, right);
  return isConstant(a) || (!isConstant(b) && a.id > b.id) ? [b, a] : [a, b];
}

export function bounded(term: LaneTerm, { min, max }: Interval): LaneTerm {
  if (term.min >= min && term.max <= max) return term;
  const range = { min: larger(min, term.min), max: smaller(max, term.max) };
  return term.table.make({ kind: "bounded", range }, [term], `${min} ${max}`);
}

/** The number that the term's low bits stand for. */
export function wrap(term: LaneTerm, bits: number, isSigned: boolean): LaneTerm {
  if (fits(term, bits, isSigned)) return term;
  if (term.kind === "wrap" && term.bits >= bits) return wrap(term.args[0], bits, isSigned);
  return term.table.make({ kind: "wrap", bits, isSigned }, [term], `${bits} ${isSigned}`);
}

export function add(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  if (isConstant(b, 0n)) return a;
  if (isNegation(b)) return sub(a, b.args[1]);
  if (isNegation(a)) return sub(b, a.args[1]);
  if (isConstant(b) && a.kind === "add" && isConstant(a.args[1])) return add(a.args[0], a.args[1].min + b.min);
  const sum = a.table.make({ kind: "add" }, [a, b]);
  return sum.kind === "add" ? bounded(sum, blendRange(a, b) ?? sum) : sum;
}

/** `x * t + y * (k - t)` lies between `k * x` and `k * y`, which the ranges of its halves do not show. */
function blendRange(a: LaneTerm, b: LaneTerm): Interval | undefined {
  if (a.kind !== "mul" || b.kind !== "mul") return undefined;
  for (const [x, t] of [a.args, a.args.toReversed()]) {
    for (const [y, u] of [b.args, b.args.toReversed()]) {
      const k = t.min >= 0n && u.min >= 0n ? totalOf(EXACTLY, [1n, t], [1n, u]) : undefined;
      if (k !== undefined) return hull(k * x.min, k * x.max, k * y.min, k * y.max);
    }
  }
  return undefined;
}

export const isNegation = (term: LaneTerm): boolean => term.kind === "sub" && isConstant(term.args[0], 0n);

export function sub(left: Operand, right: Operand): LaneTerm {
  const [a, b] = termsOf(left, right);
  if (isConstant(b)) return add(a, -b.min);
  if (a === b) return a.table.constant(0n);
  // The flag of a complemented mask keeps its form.
  const isFlag = isConstant(a, 0n) && isMask(b) && !isNegation(b);
  if (b.kind === "sub" && isConstant(b.args[0]) && isConstant(a) && !isFlag)
    return add(b.args[1], a.min - b.args[0].min);
  if (isNegation(b)) return add(a, b.args[1]);
  if (a.kind === "max" && b.kind === "min" && a.args.every((arg) => b.args.includes(arg))) {
    if (signIn(32, ...a.args) !== undefined) return abs(sub(a.args[0], a.args[1]));
  }
  // Both `max(x, y) - y` and `x - min(x, y)` are a saturating subtraction.
  const [extremum, other] = a.kind === "max" && a.args.includes(b) ? [a, b] : b.kind === "min" ? [b, a] : [];
  if (other !== undefined && extremum?.args.includes(other) && extremum.args.every((arg) => fits(arg, 16, false))) {
    const rest = extremum.args[extremum.args[0] === other ? 1 : 0];
    return max(extremum === a ? sub(rest, other) : sub(other, rest), 0n);
  }
  return a.table.make({ kind: "sub" }, [a, b]);
}

export function mul(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  if (isConstant(b, 1n)) return a;
  if (isConstant(b, -1n)) return sub(0n, a);
  const product = a.table.make({ kind: "mul" }, [a, b]);
  // A square too large for any lane has been wrapped, and may be negative.
  return a === b && product.kind === "mul" ? bounded(product, { min: 0n, max: product.max }) : product;
}

export const not = (term: LaneTerm): LaneTerm => sub(-1n, term);

/** `x`, if this is `~x`. */
export const complementOf = (term: LaneTerm): LaneTerm | undefined =>
  term.kind === "sub" && isConstant(term.args[0], -1n) ? term.args[1] : undefined;

export function and(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  if (a === b || isConstant(b, -1n)) return a;
  if (isConstant(b) && b.min > 0n && isPowerOfTwo(b.min + 1n) && !isMask(a)) return wrap(a, bitLength(b.min), false);
  return a.table.make({ kind: "and" }, [a, b]);
}

export function or(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  return a === b || isConstant(b, 0n) ? a : a.table.make({ kind: "or" }, [a, b]);
}

export function xor(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  if (isConstant(b, 0n)) return a;
  const flipsAll = isConstant(b) && isPowerOfTwo(b.min + 1n) && a.min >= 0n && a.max <= b.min;
  return flipsAll || isConstant(b, -1n) ? sub(b, a) : a.table.make({ kind: "xor" }, [a, b]);
}

export function shl(term: LaneTerm, by: Operand): LaneTerm {
  const [a, count] = termsOf(term, by);
  return isConstant(count) ? mul(a, 1n << count.min) : a.table.make({ kind: "shl" }, [a, count]);
}

/** Like every operation below, this needs operands that 64 bits can hold. */
export function shr(term: LaneTerm, by: Operand): LaneTerm {
  const [a, count] = termsOf(term, by);
  return isConstant(count, 0n) ? a : a.table.make({ kind: "shr" }, [a, count]);
}

export function extremum(kind: "min" | "max", left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  const difference = differenceOf(a, b);
  if (difference.max <= 0n) return kind === "min" ? a : b;
  if (difference.min >= 0n) return kind === "min" ? b : a;
  return a.table.make({ kind }, [a, b]);
}

export const min = (a: Operand, b: Operand): LaneTerm => extremum("min", a, b);
export const max = (a: Operand, b: Operand): LaneTerm => extremum("max", a, b);

export function abs(term: LaneTerm): LaneTerm {
  return term.min >= 0n ? term : term.max <= 0n ? sub(0n, term) : term.table.make({ kind: "abs" }, [term]);
}
