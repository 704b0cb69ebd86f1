// What is known of a float, so that cheaper operators can stand for the general ones.
import { floatValue } from "@reknit/ir-core";
import type { LaneTerm } from "./terms.js";

/** `min` and `max` bound it whenever it is a number. */
export interface FloatBounds {
  readonly min: number;
  readonly max: number;
  readonly mayBeNaN: boolean;
  /** It may be a NaN that arithmetic would have to quiet. */
  readonly maySignal: boolean;
}

const anything: FloatBounds = { min: -Infinity, max: Infinity, mayBeNaN: true, maySignal: true };
const computed: FloatBounds = { ...anything, maySignal: false };

export function floatOf(term: LaneTerm, bits: number): number | undefined {
  if (term.kind !== "constant") return undefined;
  const pattern = BigInt.asUintN(bits, term.min);
  return floatValue(bits === 32 ? { kind: "f32", bits: Number(pattern) } : { kind: "f64", bits: pattern });
}

const known = new WeakMap<LaneTerm, Map<number, FloatBounds>>();

export function boundsOf(term: LaneTerm, bits: number): FloatBounds {
  const byBits = known.get(term) ?? new Map<number, FloatBounds>();
  const bounds = byBits.get(bits) ?? workOut(term, bits);
  known.set(term, byBits.set(bits, bounds));
  return bounds;
}

const isBounded = ({ min, max }: FloatBounds): boolean => Number.isFinite(min) && Number.isFinite(max);

function workOut(term: LaneTerm, bits: number): FloatBounds {
  const value = floatOf(term, bits);
  if (value !== undefined) {
    return Number.isNaN(value) ? anything : { min: value, max: value, mayBeNaN: false, maySignal: false };
  }
  if (term.kind === "select") {
    const [a, b] = [boundsOf(term.args[1], bits), boundsOf(term.args[2], bits)];
    const [mayBeNaN, maySignal] = [a.mayBeNaN || b.mayBeNaN, a.maySignal || b.maySignal];
    return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max), mayBeNaN, maySignal };
  }
  if (term.kind !== "vector" || term.to !== bits || term.op.category === "comparison") return anything;
  const { operation } = term.op;
  // Rounding never reverses an order, so bounds round as values do.
  const between = (mayBeNaN: boolean, ...values: number[]): FloatBounds => {
    const rounded = bits === 32 ? values.map(Math.fround) : values;
    return { min: Math.min(...rounded), max: Math.max(...rounded), mayBeNaN, maySignal: false };
  };
  if (operation === "convert_i32x4" || operation === "convert_low_i32x4") {
    return between(false, Number(term.args[0].min), Number(term.args[0].max));
  }
  const [a, b = a] = term.args.map((arg) => boundsOf(arg, term.from));
  const mayBeNaN = a.mayBeNaN || b.mayBeNaN;
  const corners = (apply: (x: number, y: number) => number): FloatBounds =>
    between(mayBeNaN, ...[a.min, a.max].flatMap((x) => [apply(x, b.min), apply(x, b.max)]));
  const areFinite = isBounded(a) && isBounded(b);
  switch (operation) {
    case "add":
      return areFinite ? corners((x, y) => x + y) : computed;
    case "sub":
      return areFinite ? corners((x, y) => x - y) : computed;
    case "mul":
      return areFinite ? corners((x, y) => x * y) : computed;
    case "div":
      return areFinite && (b.min > 0 || b.max < 0) ? corners((x, y) => x / y) : computed;
    case "min":
    case "max":
      return corners(Math[operation]);
    case "pmin":
    case "pmax": {
      // The first operand is the result if either is a NaN.
      const { min, max } = corners(operation === "pmin" ? Math.min : Math.max);
      return b.mayBeNaN ? { ...a, min: Math.min(min, a.min), max: Math.max(max, a.max) } : { ...a, min, max };
    }
    case "neg":
      return { ...a, min: -a.max, max: -a.min };
    case "abs":
      return { ...a, min: Math.max(0, a.min, -a.max), max: Math.max(-a.min, a.max) };
    case "ceil":
    case "floor":
    case "trunc":
    case "nearest":
      return between(mayBeNaN, Math.floor(a.min), Math.ceil(a.max));
    case "sqrt":
      return between(mayBeNaN || a.min < 0, 0, Math.max(a.max, 1));
    case "promote_low_f32x4":
    case "demote_f64x2_zero":
      return between(mayBeNaN, a.min, a.max);
    default:
      return anything;
  }
}
