// Value, reference and heap types. `typeCount` is how many defined types they may refer to.
import {
  type AbstractHeapType,
  type FunctionType,
  type HeapType,
  isRefType,
  type Module,
  type RefType,
  refType,
  type ValueType,
} from "@reknit/ir-core";
import { type ByteReader, hex } from "./byte-reader.js";

const plainTypes = new Map<number, ValueType>([
  [0x7f, "i32"],
  [0x7e, "i64"],
  [0x7d, "f32"],
  [0x7c, "f64"],
  [0x7b, "v128"],
]);

const abstractHeapTypes = new Map<number, AbstractHeapType>([
  [0x74, "noexn"],
  [0x73, "nofunc"],
  [0x72, "noextern"],
  [0x71, "none"],
  [0x70, "func"],
  [0x6f, "extern"],
  [0x6e, "any"],
  [0x6d, "eq"],
  [0x6c, "i31"],
  [0x6b, "struct"],
  [0x6a, "array"],
  [0x69, "exn"],
]);

const NULLABLE_REFERENCE = 0x63;
const REFERENCE = 0x64;

export function readValueType(reader: ByteReader, typeCount: number): ValueType {
  const code = reader.byte();
  const plain = plainTypes.get(code);
  if (plain !== undefined) return plain;
  if (code === NULLABLE_REFERENCE || code === REFERENCE) {
    return refType(readHeapType(reader, typeCount), code === NULLABLE_REFERENCE);
  }
  const heap = abstractHeapTypes.get(code);
  if (heap !== undefined) return refType(heap);
  reader.refuseProposal("value type", code, reader.position - 1);
  return reader.fail(`malformed value type ${hex(code)}`, reader.position - 1);
}

export function readRefType(reader: ByteReader, typeCount: number): RefType {
  const start = reader.position;
  const type = readValueType(reader, typeCount);
  return isRefType(type) ? type : reader.fail(`expected a reference type but found ${type}`, start);
}

export function readHeapType(reader: ByteReader, typeCount: number): HeapType {
  const start = reader.position;
  const abstract = abstractHeapTypes.get(reader.peek());
  const index = reader.signed(33);
  if (abstract !== undefined) return abstract;
  if (index < 0) {
    reader.refuseProposal("heap type", reader.bytes[start], start);
    reader.fail(`malformed heap type ${hex(reader.bytes[start])}`, start);
  }
  reader.namedTypes?.add(index);
  return index < typeCount ? index : reader.fail(`unknown type ${index}`, start);
}

/** An index that must name a function type. */
export function readFunctionType(reader: ByteReader, module: Module): FunctionType {
  const start = reader.position;
  return functionTypeAt(reader, module, reader.u32(), start);
}

export function functionTypeAt(reader: ByteReader, module: Module, index: number, offset: number): FunctionType {
  const type = module.types[index] ?? reader.fail(`unknown type ${index}`, offset);
  reader.namedTypes?.add(index);
  return type.kind === "func" ? type : reader.fail(`type ${index} is not a function type`, offset);
}

/** Whether a local or a field of this type can start as zero or null. */
export function hasDefault(type: ValueType | "i8" | "i16"): boolean {
  return typeof type === "string" || type.nullable;
}
