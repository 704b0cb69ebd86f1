// What the operators of structs and arrays ask of the types that they name.
import type { Module } from "../module/module.js";
import { type FieldType, isRefType, typeName, unpacked } from "../module/types.js";
import { fieldOf, type HeapImmediate } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";

export function heapFault(module: Module, op: Operator, imm: HeapImmediate): string | undefined {
  if (imm.kind === "struct") return op.name === "struct.new" ? undefined : defaultFault(imm.type.fields);
  const field = fieldOf(imm);
  if (field === undefined) return `unknown field ${imm.kind === "field" ? imm.field : 0}`;
  if (op.writes.includes("heap") && !field.mutable) return "the field is immutable";
  switch (imm.kind) {
    case "array-copy":
      return storageFault(module, imm.source.element.type, field.type);
    case "array-elements":
      return storageFault(module, imm.segment.type, field.type);
    case "array-data":
      return isRefType(field.type) ? "a data segment cannot fill an array of references" : undefined;
    case "array-fixed":
      return imm.length === imm.length >>> 0 ? undefined : "the length is out of range";
    default: {
      if (op.name === "array.new_default") return defaultFault([field]);
      const isPacked = unpacked(field) !== field.type;
      if (op.reads.length === 0 || isPacked === (op.signedness !== undefined)) return undefined;
      return `the field is ${isPacked ? "packed" : "not packed"}`;
    }
  }
}

function defaultFault(fields: readonly FieldType[]): string | undefined {
  const lacking = fields.find(({ type }) => isRefType(type) && !type.nullable);
  return lacking && `${typeName(lacking.type)} has no default value`;
}

function storageFault(module: Module, found: FieldType["type"], expected: FieldType["type"]): string | undefined {
  const fits = isRefType(found) && isRefType(expected) ? module.isSubtype(found, expected) : found === expected;
  return fits ? undefined : `type mismatch: expected ${typeName(expected)} but found ${typeName(found)}`;
}
