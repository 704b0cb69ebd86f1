// Makes the terms of float operations and conversions.
import type { Interval } from "@reknit/analysis";
import { constantOf, type NumberType, type Operator, operatorFor, operators } from "@reknit/ir-core";
import { and, max, or } from "./arithmetic.js";
import { boundsOf, floatOf } from "./float-bounds.js";
import { select } from "./masks.js";
import { capacity, fits, hull, larger, MASK, power, smaller, union } from "./ranges.js";
import { bitsOf, type LaneTerm, type Terms } from "./terms.js";

const floatType = (bits: number): "f32" | "f64" => (bits === 32 ? "f32" : "f64");
const floatShape = (bits: number): "f32x4" | "f64x2" => (bits === 32 ? "f32x4" : "f64x2");

export function floatConstant(table: Terms, bits: number, value: number): LaneTerm {
  const constant = constantOf(floatType(bits), value) as { readonly bits: number | bigint };
  return table.constant(BigInt.asIntN(bits, BigInt(constant.bits)));
}

export function vectorTerm(
  op: Operator,
  args: readonly LaneTerm[],
  from: number,
  to: number,
  given?: Interval,
): LaneTerm {
  const range = given ?? (op.category === "comparison" ? MASK : capacity(to, true));
  return args[0].table.make({ kind: "vector", op, from, to, range }, args, op.name);
}

export function scalarTerm(op: Operator, args: readonly LaneTerm[], from: NumberType): LaneTerm {
  return args[0].table.make({ kind: "scalar", op, from, range: capacity(bitsOf(op.type), true) }, args, op.name);
}

export const floatTerm = (bits: number, mnemonic: string, ...args: LaneTerm[]): LaneTerm =>
  vectorTerm(operatorFor(floatShape(bits), mnemonic), args, bits, bits);

/** Any scalar float operator that has a `lanewise`, apart from the conversions. */
export function floatOperation(op: Operator, args: readonly LaneTerm[]): LaneTerm {
  const bits = bitsOf(op.type);
  if (op.operation === "gt" || op.operation === "ge") return floatOperation(op.swapped as Operator, args.toReversed());
  const [a, b] = args.map((arg) => boundsOf(arg, bits));
  if (op.operation === "lt" || op.operation === "le") {
    const isBelow = op.operation === "lt" ? a.max < b.min : a.max <= b.min;
    if (isBelow && !a.mayBeNaN && !b.mayBeNaN) return args[0].table.constant(-1n);
  }
  if (op.operation === "min" || op.operation === "max") {
    const cheap = limit(op.operation, args[0], args[1], bits) ?? limit(op.operation, args[1], args[0], bits);
    if (cheap !== undefined) return cheap;
  }
  return vectorTerm(op.lanewise as Operator, args, bits, bits);
}

/** Against a constant, `pmin` differs from `min` only in that it does not quiet a NaN or order the zeros. */
function limit(kind: "min" | "max", term: LaneTerm, constant: LaneTerm, bits: number): LaneTerm | undefined {
  const value = floatOf(constant, bits);
  if (value === undefined || Number.isNaN(value) || (kind === "min" && Object.is(value, -0))) return undefined;
  const result = floatTerm(bits, kind === "min" ? "pmin" : "pmax", term, constant);
  // Adding +0 turns -0 into +0, and adding -0 changes no number. Both quiet a NaN.
  if (kind === "max" && Object.is(value, 0)) return floatTerm(bits, "add", result, constant);
  return boundsOf(term, bits).maySignal ? floatTerm(bits, "add", result, floatConstant(term.table, bits, -0)) : result;
}

export function copySign(magnitude: LaneTerm, sign: LaneTerm, bits: number): LaneTerm {
  return or(and(magnitude, power(bits - 1) - 1n), and(sign, -power(bits - 1)));
}

/** `mask ? x : y` as a `pmin` or `pmax`, which are `b < a ? b : a` and `a < b ? b : a`. */
export function floatExtremumOf(mask: LaneTerm, x: LaneTerm, y: LaneTerm, wanted: number): LaneTerm | undefined {
  if (mask.kind !== "vector" || (mask.op.operation !== "lt" && mask.op.operation !== "le")) return undefined;
  const [a, b] = mask.args;
  const bits = mask.from;
  // The float may be just the low half of what is chosen.
  if (wanted > bits) return undefined;
  // Floats that tie are the same bits unless they are zeros.
  if (mask.op.operation === "le" && !floatOf(a, bits) && !floatOf(b, bits)) return undefined;
  // In `v < low ? low : min(v, high)`, the inner choice does not change which side of `low` the value is on.
  const isLimited = (term: LaneTerm, bound: LaneTerm, kind: "pmin" | "pmax"): boolean => {
    if (y.kind !== "vector" || y.to !== bits || y.op.operation !== kind || y.args[0] !== term) return false;
    const [own, other] = [floatOf(bound, bits) ?? Number.NaN, floatOf(y.args[1], bits) ?? Number.NaN];
    return kind === "pmin" ? own < other : own > other;
  };
  if (x === a && (y === b || isLimited(b, a, "pmax"))) return floatTerm(bits, "pmin", y, x);
  if (x === b && (y === a || isLimited(a, b, "pmin"))) return floatTerm(bits, "pmax", y, x);
  return undefined;
}

const conversions = {
  32: [operators["f32x4.convert_i32x4_s"], operators["f32x4.convert_i32x4_u"]],
  64: [operators["f64x2.convert_low_i32x4_s"], operators["f64x2.convert_low_i32x4_u"]],
};

const truncations = {
  32: [operators["i32x4.trunc_sat_f32x4_s"], operators["i32x4.trunc_sat_f32x4_u"]],
  64: [operators["i32x4.trunc_sat_f64x2_s_zero"], operators["i32x4.trunc_sat_f64x2_u_zero"]],
};

/** The float nearest to an integer, if 32 bits hold that. The signed conversion is much the faster. */
export function toFloat(term: LaneTerm, bits: number): LaneTerm | undefined {
  const [signed, unsigned] = conversions[bits as 32 | 64];
  const op = fits(term, 32, true) ? signed : fits(term, 32, false) ? unsigned : undefined;
  return op && vectorTerm(op, [term], 32, bits);
}

/** A float rounded toward zero and saturated to `limits`, if 32 bits hold the result. */
export function toInteger(term: LaneTerm, bits: number, limits: Interval): LaneTerm | undefined {
  const bounds = boundsOf(term, bits);
  const within = ({ min: least, max: most }: Interval): Interval => {
    const ends = [bounds.min, bounds.max].map((end) => BigInt(Math.trunc(Math.max(-1e30, Math.min(end, 1e30)))));
    const range = hull(...ends.map((end) => larger(least, smaller(end, most))));
    return bounds.mayBeNaN ? union(range, hull(0n)) : range;
  };
  const [signed, unsigned] = truncations[bits as 32 | 64];
  const range = within(limits);
  if (fits(range, 32, true)) return max(vectorTerm(signed, [term], bits, 32, within(capacity(32, true))), range.min);
  return fits(range, 32, false) ? vectorTerm(unsigned, [term], bits, 32, within(capacity(32, false))) : undefined;
}

/** Any scalar truncation. Where that would trap, the lane is not in use, and gets some number. */
export function truncate(op: Operator, term: LaneTerm, bits: number): LaneTerm {
  const limits = capacity(bitsOf(op.type), op.signedness === "signed");
  const vector = toInteger(term, bits, limits);
  if (vector !== undefined || op.pure) return vector ?? scalarTerm(op, [term], floatType(bits));
  const at = (value: bigint): LaneTerm => floatConstant(term.table, bits, Number(value));
  const isInRange = and(floatTerm(bits, "le", at(limits.min), term), floatTerm(bits, "lt", term, at(limits.max + 1n)));
  return scalarTerm(op, [select(isInRange, term, 0n)], floatType(bits));
}
