import {
  type ConstantExpression,
  type DataHandle,
  type ElementsHandle,
  type FunctionHandle,
  operators,
  refType,
} from "@reknit/ir-core";
import type { ByteWriter } from "../binary/byte-writer.js";
import type { IndexSpace } from "../binary/index-space.js";
import { writeOperator } from "../binary/write-operator.js";
import { writeValueType } from "../binary/write-type.js";

const END = 0x0b;
const FUNCTION_ELEMENTS = 0x00;

// A segment's first field. Data segments have the first three.
const ACTIVE_IN_FIRST = 0;
const PASSIVE = 1;
const ACTIVE = 2;
const DECLARED = 3;
const WITH_EXPRESSIONS = 4;

type Elements = Pick<ElementsHandle, "type" | "mode" | "items">;

export function writeExpression(writer: ByteWriter, indices: IndexSpace, expression: ConstantExpression): void {
  for (const { op, imm } of expression) writeOperator(writer, indices, op, imm);
  writer.byte(END);
}

/** A segment that does nothing but allow `ref.func` of these functions. */
export function declarationOf(functions: readonly FunctionHandle[]): Elements {
  const items = functions.map((handle) => [{ op: operators["ref.func"], imm: handle }]);
  return { type: refType("func"), mode: "declared", items };
}

function soleFunctionOf(expression: ConstantExpression): FunctionHandle | undefined {
  const [step] = expression;
  return expression.length === 1 && step.imm.kind === "function" ? step.imm : undefined;
}

export function writeElements(writer: ByteWriter, indices: IndexSpace, { type, mode, items }: Elements): void {
  const functions = items.map(soleFunctionOf).filter((handle) => handle !== undefined);
  // A list of indices has the type (ref func), which goes wherever funcref does.
  const asIndices = type.heap === "func" && functions.length === items.length;
  const form = asIndices ? 0 : WITH_EXPRESSIONS;
  let isTypeImplied = false;
  if (typeof mode === "string") {
    writer.byte(form | (mode === "passive" ? PASSIVE : DECLARED));
  } else {
    const table = indices.of(mode.table);
    isTypeImplied = table === 0 && (asIndices || type === refType("func"));
    writer.byte(form | (isTypeImplied ? ACTIVE_IN_FIRST : ACTIVE));
    if (!isTypeImplied) writer.u32(table);
    writeExpression(writer, indices, mode.offset);
  }
  if (asIndices) {
    if (!isTypeImplied) writer.byte(FUNCTION_ELEMENTS);
    writer.vector(functions, (handle) => writer.u32(indices.of(handle)));
  } else {
    if (!isTypeImplied) writeValueType(writer, type);
    writer.vector(items, (item) => writeExpression(writer, indices, item));
  }
}

export function writeData(writer: ByteWriter, indices: IndexSpace, { mode, bytes }: DataHandle): void {
  if (mode === "passive") {
    writer.byte(PASSIVE);
  } else {
    const memory = indices.of(mode.memory);
    writer.byte(memory === 0 ? ACTIVE_IN_FIRST : ACTIVE);
    if (memory !== 0) writer.u32(memory);
    writeExpression(writer, indices, mode.offset);
  }
  writer.blob(bytes);
}
