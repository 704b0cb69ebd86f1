// Scalar operators on constants. Where the result is a trap, or a NaN whose bits an engine chooses, there is none here.
import { type Constant, constantOf, floatValue, type Operator, type Value } from "@reknit/ir-core";

type FloatType = "f32" | "f64";

/** Gets its operands both ways, signed (`a`, `b`) and unsigned (`x`, `y`). A boolean result is an i32. */
type IntegerRule = (operands: {
  a: bigint;
  b: bigint;
  x: bigint;
  y: bigint;
  bits: bigint;
}) => bigint | boolean | undefined;

const bitLength = (x: bigint): bigint => (x === 0n ? 0n : BigInt(x.toString(2).length));

const integerRules: Readonly<Record<string, IntegerRule | undefined>> = {
  add: ({ a, b }) => a + b,
  sub: ({ a, b }) => a - b,
  mul: ({ a, b }) => a * b,
  div_s: ({ a, b, bits }) => (b === 0n || (b === -1n && a === -1n << (bits - 1n)) ? undefined : a / b),
  div_u: ({ x, y }) => (y === 0n ? undefined : x / y),
  rem_s: ({ a, b }) => (b === 0n ? undefined : a % b),
  rem_u: ({ x, y }) => (y === 0n ? undefined : x % y),
  and: ({ a, b }) => a & b,
  or: ({ a, b }) => a | b,
  xor: ({ a, b }) => a ^ b,
  shl: ({ a, y, bits }) => a << (y % bits),
  shr_s: ({ a, y, bits }) => a >> (y % bits),
  shr_u: ({ x, y, bits }) => x >> (y % bits),
  rotl: ({ x, y, bits }) => (x << (y % bits)) | (x >> (bits - (y % bits))),
  rotr: ({ x, y, bits }) => (x >> (y % bits)) | (x << (bits - (y % bits))),
  clz: ({ x, bits }) => bits - bitLength(x),
  ctz: ({ x, bits }) => (x === 0n ? bits : bitLength(x & -x) - 1n),
  popcnt: ({ x }) => BigInt(x.toString(2).replaceAll("0", "").length),
  eqz: ({ a }) => a === 0n,
  eq: ({ a, b }) => a === b,
  ne: ({ a, b }) => a !== b,
  lt_s: ({ a, b }) => a < b,
  lt_u: ({ x, y }) => x < y,
  gt_s: ({ a, b }) => a > b,
  gt_u: ({ x, y }) => x > y,
  le_s: ({ a, b }) => a <= b,
  le_u: ({ x, y }) => x <= y,
  ge_s: ({ a, b }) => a >= b,
  ge_u: ({ x, y }) => x >= y,
  wrap_i64: ({ a }) => a,
  extend_i32_s: ({ a }) => a,
  extend_i32_u: ({ x }) => x,
  extend8_s: ({ a }) => BigInt.asIntN(8, a),
  extend16_s: ({ a }) => BigInt.asIntN(16, a),
  extend32_s: ({ a }) => BigInt.asIntN(32, a),
  convert_i32_s: ({ a }) => a,
  convert_i32_u: ({ x }) => x,
  // A larger number would be rounded twice on its way to an f32.
  convert_i64_s: ({ a }) => (Number.isSafeInteger(Number(a)) ? a : undefined),
  convert_i64_u: ({ x }) => (Number.isSafeInteger(Number(x)) ? x : undefined),
};

// A double holds more than twice the digits of a float, so rounding these results a second time is exact.
const floatRules: Readonly<Record<string, ((a: number, b: number) => number | boolean) | undefined>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  neg: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  ceil: Math.ceil,
  floor: Math.floor,
  trunc: Math.trunc,
  promote_f32: (a) => a,
  demote_f64: (a) => a,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  le: (a, b) => a <= b,
  ge: (a, b) => a >= b,
};

/** The result of an operator on one or two constants, if it has just one and the tables above know it. */
export function evaluate(op: Operator, first: Constant, second: Constant = first): Constant | undefined {
  const { type, mnemonic } = op;
  if (type !== "i32" && type !== "i64" && type !== "f32" && type !== "f64") return undefined;
  if (op.category === "conversion" && mnemonic === `reinterpret_${first.kind}`) return reinterpret(first);
  let result: bigint | number | boolean | undefined;
  if ("value" in first && "value" in second) {
    const width = first.kind === "i32" ? 32 : 64;
    const [a, b] = [BigInt(first.value), BigInt(second.value)];
    const [x, y] = [BigInt.asUintN(width, a), BigInt.asUintN(width, b)];
    result = integerRules[mnemonic]?.({ a, b, x, y, bits: width === 32 ? 32n : 64n });
  } else if (isFloat(first) && isFloat(second)) {
    const a = floatValue(first);
    result = op.isInteger ? truncate(op, a) : floatRules[mnemonic]?.(a, floatValue(second));
  }
  if (result === undefined || Number.isNaN(result)) return undefined;
  return typeof result === "boolean" ? constantOf("i32", Number(result)) : constantOf(type, result);
}

function reinterpret(constant: Constant): Constant | undefined {
  if (constant.kind === "i32") return { kind: "f32", bits: constant.value >>> 0 };
  if (constant.kind === "i64") return { kind: "f64", bits: BigInt.asUintN(64, constant.value) };
  return constantOf(constant.kind === "f32" ? "i32" : "i64", constant.bits);
}

/** Where the integer fits, the forms that trap and those that saturate agree. */
function truncate({ type, signedness }: Operator, value: number): bigint | undefined {
  const [whole, count] = [Math.trunc(value), type === "i32" ? 2 ** 32 : 2 ** 64];
  const least = signedness === "signed" ? -count / 2 : 0;
  return whole >= least && whole < least + count ? BigInt(whole) : undefined;
}

function isFloat(constant: Constant): constant is Constant & { readonly kind: FloatType } {
  return constant.kind === "f32" || constant.kind === "f64";
}

/** The constant that a value is, if it is one. */
export function asConstant(value: Value): Constant | undefined {
  const { instruction } = value;
  return instruction?.op.category === "constant" ? (instruction.imm as Constant) : undefined;
}
