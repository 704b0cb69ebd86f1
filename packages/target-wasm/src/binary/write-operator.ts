import { type Immediate, type MemoryAccess, type Operator, operators } from "@reknit/ir-core";
import type { ByteWriter } from "./byte-writer.js";
import type { IndexSpace } from "./index-space.js";
import { writeHeapType, writeValueType } from "./write-type.js";

/** Set in an access's alignment field when a memory index follows it. */
export const EXPLICIT_MEMORY = 0x40;

const fence = operators["atomic.fence"];

/** Writes an operator with its immediate. A branch's labels are left to the caller, who knows the nesting. */
export function writeOperator(writer: ByteWriter, indices: IndexSpace, op: Operator, imm: Immediate): void {
  if (op.prefix === undefined) {
    writer.byte(op.code);
  } else {
    writer.byte(op.prefix);
    writer.u32(op.code);
  }
  if (op === fence) writer.byte(0);
  writeImmediate(writer, indices, imm);
}

function writeImmediate(writer: ByteWriter, indices: IndexSpace, imm: Immediate): void {
  switch (imm.kind) {
    case "none":
    case "cases":
    case "operand":
      break;
    case "i32":
      writer.s32(imm.value);
      break;
    case "i64":
      writer.s64(imm.value);
      break;
    case "f32":
      writer.fixed32(imm.bits);
      break;
    case "f64":
    case "v128":
      writer.fixed(imm.bits, imm.kind === "f64" ? 8 : 16);
      break;
    case "access":
      writeAccess(writer, indices, imm);
      break;
    case "function":
    case "table":
    case "memory":
    case "global":
    case "tag":
    case "elements":
    case "data":
      writer.u32(indices.of(imm));
      break;
    case "lane":
      writer.byte(imm.lane);
      break;
    case "shuffle":
      writer.bytes(imm.lanes);
      break;
    case "indirect":
      writer.u32(imm.type.index);
      writer.u32(indices.of(imm.table));
      break;
    case "memory-copy":
    case "table-copy":
      writer.u32(indices.of(imm.to));
      writer.u32(indices.of(imm.from));
      break;
    case "memory-init":
    case "table-init":
      writer.u32(indices.of(imm.from));
      writer.u32(indices.of(imm.to));
      break;
    case "reference":
    case "struct":
    case "array":
      writer.u32(imm.type.index);
      break;
    case "field":
    case "array-fixed":
      writer.u32(imm.type.index);
      writer.u32(imm.kind === "field" ? imm.field : imm.length);
      break;
    case "array-data":
    case "array-elements":
    case "array-copy":
      writer.u32(imm.type.index);
      writer.u32(imm.kind === "array-copy" ? imm.source.index : indices.of(imm.segment));
      break;
    case "cast":
    case "heap":
      writeHeapType(writer, imm.heap);
      break;
    case "type":
      writer.u32(1);
      writeValueType(writer, imm.type);
      break;
  }
}

function writeAccess(writer: ByteWriter, indices: IndexSpace, access: MemoryAccess): void {
  const memory = indices.of(access.memory);
  const alignment = 31 - Math.clz32(access.align);
  writer.byte(memory === 0 ? alignment : alignment | EXPLICIT_MEMORY);
  if (memory !== 0) writer.u32(memory);
  writer.u64(access.offset);
  if (access.lane !== undefined) writer.byte(access.lane);
}
