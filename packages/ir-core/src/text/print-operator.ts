import type { Module } from "../module/module.js";
import { type FunctionType, type Signature, typeName } from "../module/types.js";
import type { Immediate, MemoryAccess } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";
import { formatConstant } from "./constants.js";
import type { EntityNames } from "./print-names.js";

export function printSignature({ params, results }: Signature, paramNames?: readonly string[]): string {
  const list = params.map((type, index) => (paramNames === undefined ? "" : `${paramNames[index]}: `) + typeName(type));
  const returned = results.map(typeName).join(", ");
  const arrow = results.length === 0 ? "" : results.length === 1 ? ` -> ${returned}` : ` -> (${returned})`;
  return `(${list.join(", ")})${arrow}`;
}

/** The signature, and the type's index unless the signature alone leads to it. */
export function printFunctionType(module: Module, type: FunctionType, paramNames?: readonly string[]): string {
  return printSignature(type, paramNames) + (module.findFunctionType(type) === type ? "" : ` type=${type.index}`);
}

/** An operator with its immediate, and the operands after them. */
export function printOperator(names: EntityNames, op: Operator, imm: Immediate, operands: readonly string[]): string {
  const immediate = printImmediate(names, op, imm);
  const separator = immediate === "" || imm.kind === "access" || imm.kind === "lane" ? " " : ", ";
  return (
    op.name + (immediate === "" ? "" : ` ${immediate}`) + (operands.length === 0 ? "" : separator + operands.join(", "))
  );
}

function printImmediate(names: EntityNames, op: Operator, imm: Immediate): string {
  switch (imm.kind) {
    case "none":
      return "";
    case "i32":
    case "i64":
    case "f32":
    case "f64":
    case "v128":
      return formatConstant(imm);
    case "access":
      return printAccess(names, op, imm);
    case "lane":
      return `lane=${imm.lane}`;
    case "shuffle":
      return `[${imm.lanes.join(", ")}]`;
    case "cases":
      return imm.cases.every((edge, index) => edge === index) ? "" : `[${imm.cases.join(", ")}]`;
    case "memory":
      return imm.index === 0 ? "" : names.reference(imm);
    case "function":
    case "global":
    case "table":
    case "tag":
    case "data":
    case "elements":
      return names.reference(imm);
    case "indirect": {
      const shares = imm.likely?.map(([index, share]) => `${index}: ${share}`).join(", ");
      const likely = shares === undefined ? "" : ` likely=[${shares}]`;
      return `${names.reference(imm.table)}${likely} ${printFunctionType(names.module, imm.type)}`;
    }
    case "memory-copy":
    case "memory-init":
    case "table-copy":
    case "table-init":
      if (imm.kind === "memory-copy" && imm.to.index + imm.from.index === 0) return "";
      return `${names.reference(imm.to)}, ${names.reference(imm.from)}`;
    case "reference":
      return printFunctionType(names.module, imm.type);
    case "struct":
    case "array":
      return `type=${imm.type.index}`;
    case "field":
      return `type=${imm.type.index} field=${imm.field}`;
    case "array-fixed":
      return `type=${imm.type.index} length=${imm.length}`;
    case "array-data":
    case "array-elements":
      return `type=${imm.type.index} ${names.reference(imm.segment)}`;
    case "array-copy":
      return `type=${imm.type.index} source=${imm.source.index}`;
    case "cast":
    case "heap":
      return String(imm.heap);
    case "operand":
    case "type":
      return typeName(imm.type);
  }
}

function printAccess(names: EntityNames, op: Operator, { memory, offset, align, lane }: MemoryAccess): string {
  const parts: string[] = [];
  if (memory.index !== 0) parts.push(`memory=${names.reference(memory)}`);
  if (offset !== 0n) parts.push(`offset=${offset}`);
  if (align !== op.accessBytes) parts.push(`align=${align}`);
  if (lane !== undefined) parts.push(`lane=${lane}`);
  return parts.join(" ");
}
