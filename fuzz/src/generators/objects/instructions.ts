// One instruction for any row of the operator table that works on structs, arrays or references.
import {
  type Immediate,
  immediateFault,
  isRefType,
  noImmediate,
  type Operator,
  operators,
  refType,
  type Signature,
  signatureOf,
  type Value,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import type { Types } from "./types.js";
import type { Values } from "./values.js";

export const heapOperators = Object.values(operators).filter(({ feature, calls }) => feature === "gc" && !calls);

/** Every immediate that the module's types allow. */
function immediatesOf({ structs, arrays, data, elements }: Types, { fn }: Code, op: Operator): Immediate[] {
  const { module } = fn;
  const heaps = [0, 1, 2, "eq", "struct", "i31", "array", arrays[0].index, "none"] as const;
  const operandHeap = op.name === "ref.as_non_null" ? 0 : op.name === "any.convert_extern" ? "extern" : "any";
  const all: Immediate[] = [
    noImmediate,
    ...[true, false].map((nullable) => ({ kind: "operand", type: refType(operandHeap, nullable) }) as const),
    ...heaps.slice(0, op.pure ? undefined : 5).map((heap) => module.castTo(heap)),
    ...structs.flatMap((type): Immediate[] => [
      { kind: "struct", type },
      ...type.fields.map((_, field) => ({ kind: "field", type, field }) as const),
    ]),
    ...arrays.flatMap((type): Immediate[] => [
      { kind: "array", type },
      { kind: "array-fixed", type, length: 4 },
      { kind: "array-data", type, segment: data },
      { kind: "array-elements", type, segment: elements },
      ...arrays.map((source) => ({ kind: "array-copy", type, source }) as const),
    ]),
  ];
  return all.filter((imm) => imm.kind === op.immediate && immediateFault(module, op, imm) === undefined);
}

export function writeInstruction(
  random: Random,
  code: Code,
  types: Types,
  values: Values,
  op: Operator,
): readonly Value[] {
  const imm = random.pick(immediatesOf(types, code, op));
  const { params } = signatureOf(op, imm) as Signature;
  // All numbers but an element's value are indices and lengths.
  const valueAt = op.name === "array.new" ? 0 : op.name === "array.set" || op.name === "array.fill" ? 2 : -1;
  const isIndexed = imm.kind.startsWith("array") && imm.kind !== "array-fixed";
  const args = params.map((type, position) => {
    const choice = random.part(`operand${position}`);
    if (isIndexed && position !== valueAt && !isRefType(type)) return values.small(choice);
    // Wasmtime checks the destination's bounds before the source for null, and the specification after.
    if (imm.kind === "array-copy" && position === 2) {
      return code.op("ref.as_non_null", [values.take(choice, type)]);
    }
    // A cast of any reference at all would nearly always fail.
    return values.take(choice, imm.kind === "cast" && !op.pure && !choice.chance(0.2) ? refType(0) : type);
  });
  return code.emit(op, args, imm).results;
}
