// Scalar operators on constants. Where the result is a trap, or a NaN whose bits an engine chooses, there is none here.
import { type Constant, constantOf, floatValue, type Operator, type Value } from "@reknit/ir-core";

type IntegerType = "i32" | "i64";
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
  const [prefix, name] = op.name.split(".");
  if (!/^[if](32|64)$/.test(prefix)) return undefined;
  let result: bigint | number | boolean | undefined;
  if ("value" in first && "value" in second) {
    const width = first.kind === "i32" ? 32 : 64;
    const [a, b] = [BigInt(first.value), BigInt(second.value)];
    const [x, y] = [BigInt.asUintN(width, a), BigInt.asUintN(width, b)];
    result = integerRules[name]?.({ a, b, x, y, bits: BigInt(width) });
  } else if (isFloat(first) && isFloat(second)) {
    result = floatRules[name]?.(floatValue(first), floatValue(second));
  }
  if (result === undefined || Number.isNaN(result)) return undefined;
  if (typeof result === "boolean") return constantOf("i32", Number(result));
  return constantOf(prefix as IntegerType | FloatType, result);
}

function isFloat(constant: Constant): constant is Constant & { readonly kind: FloatType } {
  return constant.kind === "f32" || constant.kind === "f64";
}

/** The constant that a value is, if it is one. */
export function asConstant(value: Value): Constant | undefined {
  const { instruction } = value;
  return instruction?.imm.kind === value.type ? (instruction.imm as Constant) : undefined;
}
