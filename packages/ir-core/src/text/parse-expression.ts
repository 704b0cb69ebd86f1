// Constant expressions. Version 1 of the format also lets a GC operator stand as its bytes, in quotes.
import type { ConstantExpression, ConstantStep } from "../module/entities.js";
import type { Module } from "../module/module.js";
import { isRefType } from "../module/types.js";
import { noImmediate } from "../operators/immediates.js";
import { signatureOf } from "../operators/signature.js";
import { operators } from "../operators/table.js";
import type { Line } from "./line.js";
import { MAX_FIXED_LENGTH, parseOperator } from "./parse-operator.js";
import type { ParseScope } from "./parse-scope.js";

const GC_PREFIX = 0xfb;
const gcOperators = new Map(
  Object.values(operators).flatMap((op) => (op.prefix === GC_PREFIX && op.constant ? [[op.code, op] as const] : [])),
);

/** Steps with commas between them, in parentheses or without. */
export function parseExpression(scope: ParseScope, line: Line, isGroup: boolean): ConstantExpression {
  let previous: ConstantStep | undefined;
  const readStep = (): ConstantStep => {
    const { start } = line;
    const step = line.token[0] === '"' ? decodeStep(scope.module, line.bytes(), previous) : parseOperator(scope, line);
    previous = step ?? line.fail("these bytes are not a constant GC operator", start);
    return previous;
  };
  if (isGroup) return line.list("()", readStep);
  const steps = [readStep()];
  while (line.eat(",")) steps.push(readStep());
  return steps;
}

function decodeStep(module: Module, bytes: Uint8Array, previous: ConstantStep | undefined): ConstantStep | undefined {
  const [code, index, length] = unsignedNumbers(bytes.subarray(1));
  const op = bytes[0] === GC_PREFIX ? gcOperators.get(code) : undefined;
  if (op === undefined) return undefined;
  if (op.immediate === "none") return { op, imm: noImmediate };
  if (op.immediate === "operand") {
    const type = previous && signatureOf(previous.op, previous.imm)?.results[0];
    return type !== undefined && isRefType(type) ? { op, imm: { kind: "operand", type } } : undefined;
  }
  const type = module.types[index];
  if (type?.kind === "struct") return { op, imm: { kind: "struct", type } };
  if (type?.kind !== "array" || length > MAX_FIXED_LENGTH) return undefined;
  return { op, imm: op.immediate === "array-fixed" ? { kind: "array-fixed", type, length } : { kind: "array", type } };
}

function unsignedNumbers(bytes: Uint8Array): number[] {
  const numbers: number[] = [];
  let [number, scale] = [0, 1];
  for (const byte of bytes) {
    number += (byte & 0x7f) * scale;
    scale *= 128;
    if (byte >= 0x80) continue;
    numbers.push(number);
    [number, scale] = [0, 1];
  }
  return numbers;
}
