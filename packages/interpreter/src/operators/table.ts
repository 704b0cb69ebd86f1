import type { Immediate, Operator, OperatorName } from "@reknit/ir-core";
import { copySlot, i32, type Kernel, setI32, setI64, setWords } from "../registers.js";
import type { ModuleInstance } from "../state.js";
import { access } from "./access.js";
import { bulk } from "./bulk.js";
import { type Case, given } from "./case.js";
import { heap } from "./heap.js";
import { extractBytes, extractLane, type Lanes, replaceLane, s8, s16, s32, shuffle, u8, u16 } from "./lanes.js";
import { scalar } from "./scalar.js";
import { relaxed, vector } from "./vector.js";

/** The operators that transfer control. The run loop carries these out itself. */
export type ControlName =
  | "unreachable"
  | "br"
  | "br_if"
  | "br_table"
  | "return"
  | "call"
  | "call_indirect"
  | "return_call"
  | "return_call_indirect"
  | "call_ref"
  | "return_call_ref"
  | "throw"
  | "throw_ref";

const select: Kernel = (d, a, b, c) => copySlot(d, i32(c) !== 0 ? a : b);
const plain = { ...scalar, ...vector, ...relaxed, select, select_typed: select };

const extract = (lanes: Lanes): Case => given("lane", ({ lane }) => extractLane(lanes, lane));
const extract64 = given("lane", ({ lane }) => extractBytes(8, lane));
const replace = given("lane", ({ lane }, _, op) => replaceLane(16 / op.laneCount, lane));

function constant64(bits: bigint): Kernel {
  const [low, high] = [Number(BigInt.asIntN(32, bits)), Number(BigInt.asIntN(32, bits >> 32n))];
  return (d) => setWords(d, low, high);
}

/** Its type makes a new row of the operator table a compile error here, until the operator has a meaning. */
const cases: Record<Exclude<OperatorName, ControlName | keyof typeof plain>, Case> = {
  ...access,
  ...bulk,
  ...heap,
  "i32.const": given(
    "i32",
    ({ value }) =>
      (d) =>
        setI32(d, value),
  ),
  "i64.const": given("i64", ({ value }) => constant64(value)),
  "f32.const": given(
    "f32",
    ({ bits }) =>
      (d) =>
        setI32(d, bits),
  ),
  "f64.const": given("f64", ({ bits }) => constant64(bits)),
  "v128.const": given("v128", ({ bits }) => (d) => {
    setI64(d, bits);
    setI64(d + 2, bits >> 64n);
  }),
  "ref.null": () => (d) => setI32(d, 0),
  "ref.func": given(
    "function",
    ({ index }, { store, functions }) =>
      (d) =>
        setI32(d, store.numberOf(functions[index])),
  ),

  "i8x16.shuffle": given("shuffle", ({ lanes }) => shuffle(lanes)),
  "i8x16.extract_lane_s": extract(s8),
  "i8x16.extract_lane_u": extract(u8),
  "i16x8.extract_lane_s": extract(s16),
  "i16x8.extract_lane_u": extract(u16),
  "i32x4.extract_lane": extract(s32),
  "f32x4.extract_lane": extract(s32),
  "i64x2.extract_lane": extract64,
  "f64x2.extract_lane": extract64,
  "i8x16.replace_lane": replace,
  "i16x8.replace_lane": replace,
  "i32x4.replace_lane": replace,
  "f32x4.replace_lane": replace,
  "i64x2.replace_lane": replace,
  "f64x2.replace_lane": replace,
};

const plainByName: ReadonlyMap<string, Kernel> = new Map(Object.entries(plain));
const casesByName: ReadonlyMap<string, Case> = new Map(Object.entries(cases));

/** The meaning of an operator with this immediate, or undefined if it transfers control. */
export function kernelOf(op: Operator, imm: Immediate, instance: ModuleInstance): Kernel | undefined {
  return plainByName.get(op.name) ?? casesByName.get(op.name)?.(imm, op, instance);
}
