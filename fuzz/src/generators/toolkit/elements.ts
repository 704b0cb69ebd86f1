import type { OperatorName, Value } from "@reknit/ir-core";
import type { MemoryFill } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Code } from "./code.js";
import type { DataType } from "./scaffold.js";

/** What an array holds. */
export interface Element {
  readonly type: DataType;
  readonly bytes: number;
  readonly load: OperatorName;
  readonly store: OperatorName;
}

export const WORD: Element = { type: "i32", bytes: 4, load: "i32.load", store: "i32.store" };

export function drawElement(random: Random): Element {
  return random.weighted<Element>([
    [10, WORD],
    [3, { type: "i32", bytes: 1, load: "i32.load8_u", store: "i32.store8" }],
    [2, { type: "i32", bytes: 2, load: "i32.load16_s", store: "i32.store16" }],
    [2, { type: "i64", bytes: 8, load: "i64.load", store: "i64.store" }],
    [4, { type: "f32", bytes: 4, load: "f32.load", store: "f32.store" }],
    [3, { type: "f64", bytes: 8, load: "f64.load", store: "f64.store" }],
    [1, { type: "v128", bytes: 16, load: "v128.load", store: "v128.store" }],
  ]);
}

export function drawFill(random: Random, { type }: Element): MemoryFill {
  if (type === "f32" || type === "f64") return random.chance(0.1) ? "random" : type;
  return random.chance(0.2) ? "small" : "random";
}

const toWord: Record<DataType, OperatorName | undefined> = {
  i32: undefined,
  i64: "i32.wrap_i64",
  f32: "i32.trunc_sat_f32_s",
  f64: "i32.trunc_sat_f64_s",
  v128: "i8x16.bitmask",
};

const fromWord: Record<DataType, OperatorName | undefined> = {
  i32: undefined,
  i64: "i64.extend_i32_s",
  f32: "f32.convert_i32_s",
  f64: "f64.convert_i32_s",
  v128: "i32x4.splat",
};

/** Any value as one of another type, without trapping. */
export function convert(code: Code, value: Value, type: DataType): Value {
  if (value.type === type) return value;
  const steps = [toWord[value.type as DataType], fromWord[type]];
  return steps.reduce((result, op) => (op ? code.apply(op, result) : result), value);
}

export function constant(code: Code, type: DataType, number: number): Value {
  if (type !== "v128") return code[type](number);
  return code.constant({ kind: type, bits: BigInt(number >>> 0) * 0x1_00000001_00000001_00000001n });
}

/** Operators that take two values of a type and give a third, the commonest first. None traps. */
export const combiners: Record<DataType, readonly OperatorName[]> = {
  i32: ["i32.add", "i32.mul", "i32.sub", "i32.xor", "i32.add", "i32.or", "i32.and", "i32.shr_u", "i32.rotl"],
  i64: ["i64.add", "i64.mul", "i64.sub", "i64.xor", "i64.add", "i64.shr_s"],
  f32: ["f32.add", "f32.mul", "f32.sub", "f32.add", "f32.div", "f32.max"],
  f64: ["f64.add", "f64.mul", "f64.sub", "f64.add", "f64.div", "f64.min"],
  v128: ["i32x4.add", "i32x4.mul", "v128.xor", "i16x8.sub", "f32x4.add", "i32x4.max_s"],
};

export function isLess(code: Code, a: Value, b: Value): Value {
  if (a.type === "v128") return code.apply("v128.any_true", code.apply("i32x4.lt_s", a, b));
  const tests = { i32: "i32.lt_s", i64: "i64.lt_s", f32: "f32.lt", f64: "f64.lt" } as const;
  return code.apply(tests[a.type as keyof typeof tests], a, b);
}
