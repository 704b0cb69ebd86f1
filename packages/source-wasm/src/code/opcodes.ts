// Every opcode of the binary format: the IR's operator table, and the rows for what the IR does not hold.
import { type Immediate, type Operator, operators, type Signature } from "@reknit/ir-core";

/** What follows an opcode. Most are an immediate of the IR. */
export type Layout = Immediate["kind"] | "index" | "block" | "block-catches" | "label-cast" | "zero";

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
  br_on_null: [0xd5, "index"],
  br_on_non_null: [0xd6, "index"],
  br_on_cast: [0xfb018, "label-cast"],
  br_on_cast_fail: [0xfb019, "label-cast"],
} as const;

export type StructureName = keyof typeof structureRows;
export type ReferenceBranch = Extract<StructureName, `br_on_${string}`>;

/**
 * How the validator and the lifter treat an opcode. The IR's operators are `plain` when their types never vary, an
 * `access` when only the memory's address type changes them, and otherwise `general`.
 */
export type Opcode = { readonly layout: Layout; signature: Signature | undefined } & (
  | { readonly kind: "plain" | "access" | "general"; readonly name: Operator["name"]; readonly op: Operator }
  | { readonly kind: StructureName; readonly name: StructureName; readonly op: undefined }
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
