// Wasmtime's assembler and validator share nothing with the operator table, so they check each row's opcode, types,
// immediates, access width and lane count.
import { type Immediate, type Operator, operators, signatureOf, typeName } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { assemble, instructionsOf, liftLast, refusal, wasmtime } from "./support.js";

const context = (first: string, second: string) => `
  (type (func (param i64) (result f32)))
  (table ${first} 1 funcref) (table ${second} 1 funcref) (memory ${first} 1) (memory ${second} 1)
  (tag (param f64)) (global (mut f64) (f64.const 0)) (elem func 0) (data "")
  (func (type 0) unreachable)`;

/** An immediate for the operator, as text and as the IR should hold it. */
function sample(op: Operator, module: ReturnType<typeof readModule>, lane: number): [string, Immediate] {
  const { memories, tables } = module;
  const lanes = Array.from({ length: 16 }, (_, index) => 31 - 2 * index);
  const access = { kind: "access", memory: memories[1], offset: 4294967295n, align: op.accessBytes } as const;
  const samples: Partial<Record<Immediate["kind"], [string, Immediate]>> = {
    none: ["", { kind: "none" }],
    i32: ["-2147483648", { kind: "i32", value: -(2 ** 31) }],
    i64: ["-9223372036854775807", { kind: "i64", value: 1n - 2n ** 63n }],
    f32: ["-nan:0x1", { kind: "f32", bits: 0xff800001 }],
    f64: ["-nan:0x1", { kind: "f64", bits: 0xfff0000000000001n }],
    v128: ["i64x2 1 -2", { kind: "v128", bits: 0xfffffffffffffffe0000000000000001n }],
    access: op.laneCount > 0 ? [`1 offset=0xffffffff ${lane}`, { ...access, lane }] : ["1 offset=0xffffffff", access],
    lane: [`${lane}`, { kind: "lane", lane }],
    shuffle: [lanes.join(" "), { kind: "shuffle", lanes }],
    function: ["0", module.functions[0]],
    table: ["1", tables[1]],
    memory: ["1", memories[1]],
    global: ["0", module.globals[0]],
    tag: ["0", module.tags[0]],
    data: ["0", module.data[0]],
    elements: ["0", module.elements[0]],
    indirect: ["1 (type 0)", { kind: "indirect", type: module.functions[0].type, table: tables[1] }],
    "memory-copy": ["1 0", { kind: "memory-copy", to: memories[1], from: memories[0] }],
    "table-copy": ["1 0", { kind: "table-copy", to: tables[1], from: tables[0] }],
    "memory-init": ["1 0", { kind: "memory-init", to: memories[1], from: module.data[0] }],
    "table-init": ["1 0", { kind: "table-init", to: tables[1], from: module.elements[0] }],
    heap: ["extern", { kind: "heap", heap: "extern" }],
    type: ["(result funcref)", { kind: "type", type: tables[0].type }],
  };
  return samples[op.immediate] as [string, Immediate];
}

/** The operators whose types, or whose text, the table does not give. */
const written: Partial<Record<Operator["name"], string>> = {
  br: "(func (loop br 0))",
  br_if: "(func (param i32) (block (br_if 0 (local.get 0))))",
  br_table: "(func (param i32) (block (br_table 0 1 (local.get 0))))",
  return: "(func return)",
  select: "(func (param i64 i32) (drop (select (local.get 0) (local.get 0) (local.get 1))))",
  "ref.is_null": "(func (param externref) (result i32) (ref.is_null (local.get 0)))",
};

describe.each([
  ["i32", "i32"],
  ["i32", "i64"],
  ["i64", "i32"],
  ["i64", "i64"],
])("with %s and %s addresses", (first, second) => {
  const fields = context(first, second);
  const base = readModule(assemble(fields));

  function moduleFor(op: Operator, lane: number) {
    if (written[op.name] !== undefined) return assemble(fields + written[op.name]);
    const [text, imm] = sample(op, base, lane);
    const { params, results } = signatureOf(op, imm) ?? expect.unreachable();
    const returned = op.name.startsWith("return_call") ? "f32" : results.map(typeName).join(" ");
    return assemble(`${fields} (func (param ${params.map(typeName).join(" ")}) (result ${returned})
      ${params.map((_, index) => `local.get ${index}`).join(" ")} ${op.name.replace("_typed", "")} ${text})`);
  }

  test("every row agrees with wasmtime", () => {
    // The rows of GC are checked with the samples of reading.test.ts.
    for (const op of Object.values(operators).filter(({ feature }) => feature !== "gc")) {
      const bytes = moduleFor(op, op.laneCount - 1);
      expect(wasmtime.validate(bytes), op.name).toBeUndefined();
      const fn = liftLast(bytes);
      const found = instructionsOf(fn).find((instruction) => instruction.op === op);
      expect(found, op.name).toBeDefined();
      if (written[op.name] === undefined)
        expect(found?.imm, op.name).toEqual(sample(op, fn.module, op.laneCount - 1)[1]);
      if (op.laneCount === 0) continue;
      expect(wasmtime.validate(moduleFor(op, op.laneCount)), op.name).toMatch(/lane|index/);
      expect(refusal(moduleFor(op, op.laneCount))?.reason, op.name).toMatch(/lane \d+ is out of range/);
    }
  });
});
