// Every opcode of the binary format: the IR's operator table, and the rows for what the IR does not hold.
import { type Immediate, type Operator, operators, type Signature } from "@reknit/ir-core";

/** What follows an opcode. Most are an immediate of the IR. */
export type Layout =
  | Immediate["kind"]
  | "index"
  | "two-indices"
  | "index-data"
  | "index-elements"
  | "block"
  | "block-catches"
  | "cast"
  | "zero";

const structureRows = {
  nop: [0x01, "none"],
  block: [0x02, "block"],
  loop: [0x03, "block"],
  if: [0x04, "block"],
  else: [0x05, "none"],
  try: [0x06, "block"],
  catch: [0x07, "tag"],
  rethrow: [0x09, "index"],
  end: [0x0b, "none"],
  br: [0x0c, "index"],
  br_if: [0x0d, "index"],
  br_table: [0x0e, "cases"],
  delegate: [0x18, "index"],
  catch_all: [0x19, "none"],
  drop: [0x1a, "none"],
  try_table: [0x1f, "block-catches"],
  "local.get": [0x20, "index"],
  "local.set": [0x21, "index"],
  "local.tee": [0x22, "index"],
} as const;

/** GC and typed function references, which are validated but not lifted. */
const gcRows = {
  call_ref: [0x14, "index"],
  return_call_ref: [0x15, "index"],
  "ref.eq": [0xd3, "none"],
  "ref.as_non_null": [0xd4, "none"],
  br_on_null: [0xd5, "index"],
  br_on_non_null: [0xd6, "index"],
  "struct.new": [0xfb000, "index"],
  "struct.new_default": [0xfb001, "index"],
  "struct.get": [0xfb002, "two-indices"],
  "struct.get_s": [0xfb003, "two-indices"],
  "struct.get_u": [0xfb004, "two-indices"],
  "struct.set": [0xfb005, "two-indices"],
  "array.new": [0xfb006, "index"],
  "array.new_default": [0xfb007, "index"],
  "array.new_fixed": [0xfb008, "two-indices"],
  "array.new_data": [0xfb009, "index-data"],
  "array.new_elem": [0xfb00a, "index-elements"],
  "array.get": [0xfb00b, "index"],
  "array.get_s": [0xfb00c, "index"],
  "array.get_u": [0xfb00d, "index"],
  "array.set": [0xfb00e, "index"],
  "array.len": [0xfb00f, "none"],
  "array.fill": [0xfb010, "index"],
  "array.copy": [0xfb011, "two-indices"],
  "array.init_data": [0xfb012, "index-data"],
  "array.init_elem": [0xfb013, "index-elements"],
  "ref.test": [0xfb014, "heap"],
  "ref.test null": [0xfb015, "heap"],
  "ref.cast": [0xfb016, "heap"],
  "ref.cast null": [0xfb017, "heap"],
  br_on_cast: [0xfb018, "cast"],
  br_on_cast_fail: [0xfb019, "cast"],
  "any.convert_extern": [0xfb01a, "none"],
  "extern.convert_any": [0xfb01b, "none"],
  "ref.i31": [0xfb01c, "none"],
  "i31.get_s": [0xfb01d, "none"],
  "i31.get_u": [0xfb01e, "none"],
} as const;

export type StructureName = keyof typeof structureRows;
export type GcName = keyof typeof gcRows;

/**
 * How the validator and the lifter treat an opcode. The IR's operators are `plain` when their types never vary, an
 * `access` when only the memory's address type changes them, and otherwise `general`.
 */
export type Opcode = { readonly layout: Layout; signature: Signature | undefined } & (
  | { readonly kind: "plain" | "access" | "general"; readonly name: Operator["name"]; readonly op: Operator }
  | { readonly kind: StructureName; readonly name: StructureName; readonly op: undefined }
  | { readonly kind: "gc"; readonly name: GcName; readonly op: undefined }
);

export type OperatorOpcode = Opcode & { readonly op: Operator };

export const FIRST_PREFIX = 0xfb;

/** By first byte. */
export const shortOpcodes: (Opcode | undefined)[] = new Array(256).fill(undefined);
/** By prefix less `FIRST_PREFIX`, then by the number that follows it. */
export const prefixedOpcodes: (Opcode | undefined)[][] = [[], [], [], []];

/** All opcodes are made here, so that they have one shape. `encoding` is written as in the IR's table. */
function define(encoding: number, kind: Opcode["kind"], name: string, layout: Layout, op?: Operator): void {
  const table = encoding > 0xff ? prefixedOpcodes[(encoding >> 12) - FIRST_PREFIX] : shortOpcodes;
  table[encoding & 0xfff] = { kind, name, layout, op, signature: undefined } as Opcode;
}

function kindOf(op: Operator): Opcode["kind"] {
  if (op.immediate === "access") return "access";
  const isFixed = ["none", "i32", "i64", "f32", "f64", "v128", "lane", "shuffle"].includes(op.immediate);
  return isFixed && op.ends === "never" && op.name !== "select" && op.name !== "ref.is_null" ? "plain" : "general";
}

for (const op of Object.values(operators)) {
  const layout = op.name === "atomic.fence" ? "zero" : op.immediate;
  define(((op.prefix ?? 0) << 12) | op.code, kindOf(op), op.name, layout, op);
}
// These come second, since branches name labels here and edges in the IR.
for (const [name, [encoding, layout]] of Object.entries(structureRows)) {
  define(encoding, name as StructureName, name, layout);
}
for (const [name, [encoding, layout]] of Object.entries(gcRows)) define(encoding, "gc", name, layout);
