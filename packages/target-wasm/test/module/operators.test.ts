import { Module, noImmediate, operators, refType } from "@reknit/ir-core";
import { expect, test } from "vitest";
import { encode } from "../../dist/binary/byte-writer.js";
import { indexSpaceOf } from "../../dist/binary/index-space.js";
import { writeOperator } from "../../dist/binary/write-operator.js";
import { read } from "./support.ts";

const declarations = `(type (func)) (type (func (param i32))) (type (array (mut i8))) (type (array (mut funcref)))
  (type (struct (field (mut i8) (mut i32)))) (memory 1) (memory i64 1) (table 1 funcref) (table 1 funcref)
  (global (mut i32) (i32.const 0)) (global (mut i32) (i32.const 0)) (tag) (tag) (func) (func)
  (elem func 1) (elem func) (elem func) (data "") (data "") (data "")`;
const module = read(`(module ${declarations})`);
const { memories, tables, data, elements } = module;
const [, signature, bytes, references, struct] = module.types;
const lanes = Array.from({ length: 16 }, (_, lane) => 31 - lane);

/** Immediates of each kind, with how the text format spells them. */
const samples = {
  none: () => [[noImmediate, ""]],
  i32: () => [[{ kind: "i32", value: -65 }, "-65"]],
  i64: () => [[{ kind: "i64", value: -(2n ** 63n) }, "-9223372036854775808"]],
  f32: () => [[{ kind: "f32", bits: 0xffa00001 }, "-nan:0x200001"]],
  f64: () => [[{ kind: "f64", bits: 0x7ff4000000000001n }, "nan:0x4000000000001"]],
  v128: () => [[{ kind: "v128", bits: (1n << 127n) | 5n }, "i32x4 5 0 0 0x80000000"]],
  access: ({ accessBytes, laneCount, atomic }) => {
    const [lane, suffix] = laneCount > 0 ? [{ lane: 1 }, "1"] : [{}, ""];
    const align = atomic ? accessBytes : 1;
    return [
      [{ kind: "access", memory: memories[0], offset: 0n, align: accessBytes, ...lane }, `offset=0 ${suffix}`],
      [
        { kind: "access", memory: memories[1], offset: 2n ** 40n, align, ...lane },
        `1 offset=${2 ** 40} align=${align} ${suffix}`,
      ],
    ];
  },
  function: () => [[module.functions[1], "1"]],
  table: () => [[tables[1], "1"]],
  memory: () => [[memories[1], "1"]],
  global: () => [[module.globals[1], "1"]],
  tag: () => [[module.tags[1], "1"]],
  elements: () => [[elements[2], "2"]],
  data: () => [[data[2], "2"]],
  lane: () => [[{ kind: "lane", lane: 1 }, "1"]],
  shuffle: () => [[{ kind: "shuffle", lanes }, lanes.join(" ")]],
  indirect: () => [[{ kind: "indirect", type: module.types[0], table: tables[1] }, "1 (type 0)"]],
  "memory-copy": () => [[{ kind: "memory-copy", to: memories[1], from: memories[0] }, "1 0"]],
  "table-copy": () => [[{ kind: "table-copy", to: tables[1], from: tables[0] }, "1 0"]],
  "memory-init": () => [[{ kind: "memory-init", to: memories[1], from: data[2] }, "1 2"]],
  "table-init": () => [[{ kind: "table-init", to: tables[1], from: elements[2] }, "1 2"]],
  operand: () => [[{ kind: "operand", type: refType("any") }, ""]],
  reference: () => [[{ kind: "reference", type: signature }, "1"]],
  cast: ({ name }) =>
    ["i31", 4].map((heap) => [module.castTo(heap), `(ref ${name.endsWith("null") ? "null" : ""} ${heap})`]),
  struct: () => [[{ kind: "struct", type: struct }, "4"]],
  field: ({ signedness }) => [[{ kind: "field", type: struct, field: signedness ? 0 : 1 }, signedness ? "4 0" : "4 1"]],
  array: ({ signedness }) => [[{ kind: "array", type: signedness ? bytes : references }, signedness ? "2" : "3"]],
  "array-fixed": () => [[{ kind: "array-fixed", type: bytes, length: 200 }, "2 200"]],
  "array-data": () => [[{ kind: "array-data", type: bytes, segment: data[1] }, "2 1"]],
  "array-elements": () => [[{ kind: "array-elements", type: references, segment: elements[1] }, "3 1"]],
  "array-copy": () => [[{ kind: "array-copy", type: bytes, source: bytes }, "2 2"]],
  heap: () => ["extern", "noexn", 1].map((heap) => [{ kind: "heap", heap }, heap]),
  type: () => [
    [{ kind: "type", type: refType("func") }, "(result funcref)"],
    [{ kind: "type", type: refType("any", false) }, "(result (ref any))"],
    [{ kind: "type", type: refType(1) }, "(result (ref null 1))"],
  ],
};

test("every operator is written as wasmtime's assembler writes it", () => {
  const cases = Object.values(operators)
    .filter(({ name }) => !name.startsWith("br"))
    .flatMap((op) => samples[op.immediate](op).map(([imm, spelling]) => ({ op, imm, spelling })));
  const functions = cases.map(
    ({ op, spelling }) =>
      `(func unreachable ${op.name.replace(/_typed|(?<=test|cast)_null/, "")} ${spelling} unreachable)`,
  );
  const assembled = read(`(module ${declarations} ${functions.join("\n")})`).functions.slice(2);
  for (const [position, { op, imm }] of cases.entries()) {
    const ours = encode((writer) => writeOperator(writer, indexSpaceOf(module), op, imm));
    expect([op.name, ...ours]).toEqual([op.name, ...assembled[position].body.bytes.slice(2, -2)]);
  }
  expect(cases.length).toBeGreaterThan(500);
});

test("imports take the first indices of their kind, whenever they were added", () => {
  const fresh = new Module();
  const type = { params: [], results: [] };
  const defined = fresh.addFunction({ type });
  expect(indexSpaceOf(fresh).of(defined)).toBe(0);
  const imported = fresh.addFunction({ type, import: { module: "env", name: "f" } });
  const later = fresh.addFunction({ type });
  expect([imported, defined, later].map((handle) => indexSpaceOf(fresh).of(handle))).toEqual([0, 1, 2]);
});
