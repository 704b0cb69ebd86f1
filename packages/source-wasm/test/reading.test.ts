import { gzipSync } from "node:zlib";
import { operators, refType } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { everySection, gcContext, gcFunctions } from "./samples.js";
import {
  assemble,
  binary,
  instructionsOf,
  leb,
  lift,
  liftLast,
  name,
  refusal,
  section,
  sized,
  v8,
  wasmtime,
  withBody,
} from "./support.js";

describe("sections", () => {
  const bytes = assemble(everySection);
  const module = readModule(bytes);

  test("entities keep their order, names and descriptions", () => {
    expect(module.imports.map((entity) => entity.import?.name)).toEqual(["log", "base"]);
    expect(module.functions.map((handle) => handle.name)).toEqual(["log", "swap", "begin"]);
    expect(module.tables[1]).toMatchObject({ name: "things", addressType: "i64", type: refType("extern"), min: 1n });
    expect(module.memories[0]).toMatchObject({ name: "heap", min: 1n, max: 2n, shared: true });
    expect(module.tags[0]).toMatchObject({ name: "oops", type: { params: ["i32"] } });
    expect(module.globals[1].init).toEqual([
      { op: operators["global.get"], imm: module.globals[0] },
      { op: operators["i32.const"], imm: { kind: "i32", value: 1024 } },
      { op: operators["i32.add"], imm: { kind: "none" } },
    ]);
    expect(module.elements).toMatchObject([
      { name: "active", mode: { table: module.tables[0] }, type: refType("func", false) },
      { name: "passive", mode: "passive", type: refType("func") },
      { mode: "declared" },
    ]);
    expect(module.data[1]).toMatchObject({ name: "later", mode: "passive", bytes: new TextEncoder().encode("later") });
    expect(module.exports.map(({ entity }) => entity)).toEqual([
      module.functions[1],
      module.memories[0],
      module.tags[0],
    ]);
    expect(module.start).toBe(module.functions[2]);
  });

  test("a view into a larger buffer reads the same", () => {
    const padded = Buffer.concat([Buffer.alloc(3), bytes, Buffer.alloc(3)]).subarray(3, -3);
    expect(instructionsOf(liftLast(padded)).map(({ offset }) => offset)).toEqual(
      instructionsOf(liftLast(bytes)).map(({ offset }) => offset),
    );
  });

  test("types keep their groups, and initializers name them", () => {
    const { types, globals, tables } = readModule(assemble(gcContext));
    expect(types[1]).toMatchObject({ kind: "struct", supertype: 0, final: true, group: { start: 0, size: 2 } });
    expect(globals[0].init?.at(-1)).toEqual({ op: operators["struct.new"], imm: { kind: "struct", type: types[0] } });
    expect(tables[0].init).toMatchObject([{ op: operators["ref.func"] }]);
  });

  test("custom sections keep their place, duplicates too", () => {
    const custom = (byte: number) => section(0, [...name("\ufeffnote"), byte]);
    const { customSections } = readModule(binary(custom(1), section(1, [0]), custom(2), section(13, [0]), custom(3)));
    expect(customSections.map(({ name, bytes, after }) => [name, bytes[0], after])).toEqual([
      ["\ufeffnote", 1, 0],
      ["\ufeffnote", 2, 1],
      ["\ufeffnote", 3, 13],
    ]);
  });

  test("a malformed name section gives no names, and is kept", () => {
    const named = (...more: number[]) => {
      const names = section(0, [...name("name"), 1, ...sized([1, 0, ...name("f")]), ...more]);
      return readModule(new Uint8Array([...withBody([0, 0x0b]), ...names]));
    };
    expect(named().functions[0].name).toBe("f");
    expect(named(7, 9).functions[0].name).toBeUndefined();
    expect(named(7, 9).customSections).toHaveLength(1);
  });

  test.each([
    ["try catch_all end", "legacy"],
    ["try_table end", "exnref"],
    ["ref.null exn throw_ref", "exnref"],
    ["throw 0", undefined],
  ])("%s sets the exception encoding to %s", (code, encoding) => {
    expect(readModule(assemble(`(tag) (func ${code})`)).exceptionEncoding).toBe(encoding);
  });
});

test("references give every entity index in a body, GC ones too", () => {
  const module = readModule(
    assemble(`(memory 1) (memory 1) (table 1 funcref) (tag) (global i32 (i32.const 0)) (elem declare func 0)
      (func (try_table (catch 0 0) (call_ref 0 (ref.func 0)))
        (i32.store 1 (i32.load (global.get 0)) (table.size 0)))`),
  );
  const { body } = module.functions[0];
  if (body?.kind !== "encoded") return expect.unreachable();
  const references = body.references();
  expect(references.map(({ entity, length }) => `${entity.kind} ${entity.index}: ${length}`)).toEqual([
    "tag 0: 1",
    "function 0: 1",
    "global 0: 1",
    "memory 0: 0",
    "table 0: 1",
    "memory 1: 1",
  ]);
  expect(references.map(({ position }) => body.bytes[position - 1])).toEqual([0, 0xd2, 0x23, 2, 16, 0x42]);
});

describe("GC", () => {
  test.each(gcFunctions)("%s is lifted", (operator, text) => {
    const bytes = assemble(gcContext + text);
    expect(wasmtime.validate(bytes)).toBeUndefined();
    const names = instructionsOf(liftLast(bytes)).map(({ op }) => op.name.replace(/(test|cast)_null/, "$1"));
    expect(names).toContain(operator.startsWith("br_on_") ? "br_if" : operator);
  });

  test("a function that only has such types is lifted", () => {
    expect(lift(gcContext).entry.terminator.args[0].type).toBe(refType(0));
  });
});

describe("refusals", () => {
  const text = (content: string) => new TextEncoder().encode(content);

  test.each([
    ["the file is empty", text("")],
    ["gzip", gzipSync(binary())],
    ["zip archive", text("PK\x03\x04")],
    ["HTML", text("\n<!DOCTYPE html><title>404</title>")],
    ["Git LFS", text("version https://git-lfs.github.com/spec/v1\n")],
    ["ELF", text("\x7fELF\x02\x01")],
    ["WebAssembly text", text("\ufeff;; A comment\r\n(module)")],
    ["Reknit IR text", text("; A comment\nrir 1\n")],
    ["magic number", text("hello")],
    ["unexpected end", text("\0as")],
    ["component", wasmtime.wat2wasm("(component)")],
    ["object file", binary(section(0, name("linking")))],
    ["--emit-relocs", binary(section(0, name("reloc.CODE")))],
  ])("another kind of file: %s", (reason, bytes) => {
    expect(refusal(bytes)?.reason).toContain(reason);
  });

  test.each([
    ["too many types (4294967295; the limit is 1000000)", binary(section(1, [1, 0x4e, ...leb(2 ** 32 - 1)])), 12],
    ["too many locals", withBody([1, ...leb(50_001), 0x7f, 0x0b]), 23],
    ["4294967295 entries cannot fit", withBody([0, 0x0e, ...leb(2 ** 32 - 1), 0x0b]), 24],
    ["the code section is cut short", withBody([0, 0x0b]).subarray(0, -1), 19],
    ["integer too large", withBody([0, 0x41, 0xff, 0xff, 0xff, 0xff, 0x0f, 0x1a, 0x0b]), 24],
    ["integer representation too long", withBody([0, 0x41, 0x80, 0x80, 0x80, 0x80, 0x80, 0, 0x1a, 0x0b]), 24],
    ["unknown opcode 0xfd 0x9a", withBody([0, 0xfd, 0x9a, 1, 0x0b]), 23],
    ["left over in the body", withBody([0, 0x0b, 0x01]), 24],
    ["must come before the memory section", binary(section(5, [0]), section(4, [0])), 11],
    ["malformed UTF-8", binary(section(0, [1, 0xff])), 10],
    ["i32.eqz: type mismatch: expected i32 but found i64, in function 0", withBody([0, 0x42, 0, 0x45, 0x1a, 0x0b]), 25],
  ])("a fault has its place: %s", (reason, bytes, offset) => {
    expect(refusal(bytes)).toMatchObject({ reason: expect.stringContaining(reason), place: { offset } });
  });

  test.each([
    [
      "may not be set yet",
      "(func (param (ref func)) (local (ref func)) (block (local.set 1 (local.get 0))) (drop (local.get 1)))",
    ],
    ["which is final", "(type (struct)) (type (sub 0 (struct)))"],
    ["does not match its supertype", "(type (sub (array (mut anyref)))) (type (sub 0 (array (mut eqref))))"],
    ["is not declared", "(func (drop (ref.func 0)))"],
    ["which is mutable", "(global (mut i32) (i32.const 0)) (global i32 (global.get 0))"],
    ["needs an initializer", "(table 1 (ref func))"],
    ["is not a catch", "(func try rethrow 0 end)"],
    ["unknown label 1", "(func try delegate 1)"],
    ["expected (i32) but found ((ref exn))", "(func (result i32) (try_table (catch_all_ref 0)) unreachable)"],
    ["in function 0 (\\u{1b}[2J)", '(func $"\\1b[2J" drop)'],
  ])("an invalid module: %s", (reason, fields) => {
    const bytes = assemble(fields);
    expect([wasmtime.validate(bytes), v8.validate(bytes)]).not.toContain(undefined);
    expect(refusal(bytes)?.reason).toContain(reason);
  });

  test.each([
    ["expected f32 but found unknown reference", "(func unreachable ref.as_non_null f32.abs drop)"],
    ["mixes legacy exceptions", "(func try end) (func try_table end)"],
  ])("a module that only some releases of V8 let pass: %s", (reason, fields) => {
    const bytes = assemble(fields);
    expect(wasmtime.validate(bytes)).toBeDefined();
    expect(refusal(bytes)?.reason).toContain(reason);
  });

  test("any view of the bytes is read whole, and a bare buffer is refused for what it is", () => {
    const { buffer } = Uint8Array.from(assemble("(func)"));
    expect(readModule(new DataView(buffer)).functions).toHaveLength(1);
    expect(() => readModule(buffer)).toThrow("must be given as a Uint8Array");
  });

  test("a small body cannot pile up a huge stack", () => {
    const bytes = assemble(`(func (result ${"i32 ".repeat(1000)}) ${"call 0 ".repeat(5000)} unreachable)`);
    expect(refusal(bytes)?.reason).toContain("too many values on the operand stack");
  });

  test("every truncation is refused, unless it ends between sections", () => {
    const bytes = assemble(everySection);
    for (let length = 0; length < bytes.length; length++) {
      const part = bytes.subarray(0, length);
      expect(refusal(part) === undefined, `${length} bytes`).toBe(wasmtime.validate(part) === undefined);
    }
  });
});
