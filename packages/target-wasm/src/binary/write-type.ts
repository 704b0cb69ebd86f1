import { type AbstractHeapType, type FieldType, type HeapType, isRefType } from "@reknit/ir-core";
import type { ByteWriter } from "./byte-writer.js";

const plainCodes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, i8: 0x78, i16: 0x77 } as const;

const heapCodes: Record<AbstractHeapType, number> = {
  noexn: 0x74,
  nofunc: 0x73,
  noextern: 0x72,
  none: 0x71,
  func: 0x70,
  extern: 0x6f,
  any: 0x6e,
  eq: 0x6d,
  i31: 0x6c,
  struct: 0x6b,
  array: 0x6a,
  exn: 0x69,
};

const NULLABLE_REF = 0x63;
const NON_NULL_REF = 0x64;

export function writeHeapType(writer: ByteWriter, heap: HeapType): void {
  if (typeof heap === "number") writer.s32(heap);
  else writer.byte(heapCodes[heap]);
}

/** Writes a value type, or a field's packed type. */
export function writeValueType(writer: ByteWriter, type: FieldType["type"]): void {
  if (!isRefType(type)) {
    writer.byte(plainCodes[type]);
    return;
  }
  const hasShorthand = type.nullable && typeof type.heap === "string";
  if (!hasShorthand) writer.byte(type.nullable ? NULLABLE_REF : NON_NULL_REF);
  writeHeapType(writer, type.heap);
}
