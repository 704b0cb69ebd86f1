import { optimize } from "@reknit/driver";
import { compareBehaviour, formatOutcome } from "@reknit/engines";
import { InputError, InvariantError, Module, printModule, refType } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { emit, i32, lowered, read, sectionIds, wasmtime } from "./support.ts";

describe("a module comes out as wasmtime's assembler wrote it", () => {
  test.each([
    ["nothing", ""],
    [
      "imports and exports",
      `(import "a" "g" (global (mut i64))) (import "a" "f" (func (param i32) (result f32 v128)))
       (import "é" "m" (memory 1 2 shared)) (import "a" "t" (table i64 1 externref)) (import "a" "e" (tag (param i32)))
       (func) (start 1) (export "g" (global 0)) (export "" (func 1)) (export "m" (memory 0)) (export "t" (table 0))
       (export "e" (tag 0))`,
    ],
    [
      "definitions",
      `(memory 0) (memory i64 1 0x1000000000) (tag) (table 1 5 funcref) (table 2 (ref func) (ref.func 0)) (func)
       (global i32 (i32.const -1)) (global i32 (i32.add (global.get 0) (i32.const 64))) (global f64 (f64.const -0))`,
    ],
    [
      "segments of every form",
      `(table 9 funcref) (table 9 funcref) (table 9 externref) (memory 1) (memory 1) (func)
       (elem (i32.const 0) func 0) (elem func 0 0) (elem (table 1) (i32.const 1) func 0) (elem declare func 0)
       (elem (i32.const 2) funcref (ref.func 0) (ref.null func)) (elem externref (ref.null extern))
       (elem (table 2) (i32.const 0) externref (ref.null extern)) (elem declare funcref (ref.null func))
       (data (i32.const 0) "a") (data "b") (data (memory 1) (i32.const 1) "c") (func (data.drop 1))`,
    ],
    [
      "GC types and code",
      `(rec (type (sub (struct (field (ref null 1)) (field (mut i8))))) (type (array (mut i16))))
       (type (sub final 0 (struct (field (ref null 1)) (field (mut i8)) (field anyref))))
       (type (func (param (ref 0)))) (type (func (param (ref 0)))) (data "ab")
       (global (ref 1) (array.new_default 1 (i32.const 3))) (func (type 4))
       (func (result (ref 1)) (array.new_data 1 0 (i32.const 0) (i32.const 1)))`,
    ],
    [
      "names",
      `$module (type $t (struct (field $x i32))) (memory $m 1) (table $t 1 funcref) (global $g i32 (i32.const 0)) (tag $e)
       (func $f (param $p i32) (local $l i32) (block $b)) (elem $s func) (data $d "")`,
    ],
  ])("%s", (_, fields) => {
    const input = wasmtime.wat2wasm(`(module ${fields})`);
    expect(emit(readModule(input)).bytes).toEqual(input);
  });
});

describe("block types that lowering asks for", () => {
  // Leaves 7 and 2 from a block whose type is the placeholder, and subtracts.
  const bytes = [0, 0x02, 0, 0x41, 7, 0x41, 2, 0x0b, 0x6b, 0x41, 1, 0x04, 0x40, 0x0b, 0x0b];
  const fields = {
    bytes,
    newBlockTypes: [{ position: 2, signature: { params: [], results: ["i32", "i32"] } }],
    hints: [{ position: 11, likely: true }],
  };
  const withTypes = (count) =>
    read(`(module ${"(type (func))".repeat(count)} (func (export "f") (result i32) i32.const 0)
      (func (result i32) i32.const 0))`);

  test.each([0, 62, 63, 200])("are appended once after %i others, and hints follow the wider index", (count) => {
    const module = withTypes(count);
    const [first, second] = module.functions.map((handle) => [...lowered(module, handle, fields)]);
    const { bytes: out, output, section } = emit(module, new Map([...first, ...second]));
    expect(output.types).toHaveLength(count + 2);
    expect(formatOutcome(wasmtime.instantiate(out).call("f"))).toBe("returned i32:5");
    expect(output.functions[0].body.bytes[section("metadata.code.branch_hint")[3]]).toBe(0x04);
    expect(emit(module, new Map([...second, ...first])).bytes).toEqual(out);
  });

  test("leave the module as it was", () => {
    const module = withTypes(1);
    const before = printModule(module);
    emit(module, lowered(module, module.functions[0], fields));
    expect([printModule(module), module.types.length]).toEqual([before, 2]);
  });
});

describe("a type that mentions exnref, when exceptions become legacy", () => {
  const convert = (fields) =>
    optimize(wasmtime.wat2wasm(`(module ${fields})`), { passes: [], exceptions: "legacy" }).bytes;
  const catches = `(tag (param i32)) (func (export "f") (result i32)
    (block (result i32 exnref) (try_table (catch_ref 0 0) (throw 0 (i32.const 4))) unreachable) drop)`;

  test("goes if only the old handlers had it, since V8 would refuse it", () => {
    expect(new WebAssembly.Instance(new WebAssembly.Module(convert(catches))).exports.f()).toBe(4);
  });

  test("goes too when another function keeps its bytes", () => {
    const bytes = convert(`${catches} (func (export "g") (result i32) (i32.const 1) (block (param i32) (result i32)))`);
    const { f, g } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
    expect([f(), g()]).toEqual([4, 1]);
  });

  test.each([
    "(func (type $t))",
    "(func (local (ref null $t)))",
    "(func (drop (ref.null $t)))",
    "(func unreachable (block (type $t) drop))",
    "(tag (type $t))",
    "(table 1 funcref) (func (call_indirect (type $t) (ref.null exn) (i32.const 0)))",
    "(global (ref null $t) (ref.null $t))",
  ])("stays for %s", (user) => {
    expect(readModule(convert(`(type $t (func (param exnref))) ${catches} ${user}`)).types[0].params).toHaveLength(1);
  });
});

describe("functions that ref.func names are declared", () => {
  test("for lowered code, unless something already does", () => {
    const module = read(`(module (func) (func (export "f")) (func))`);
    const body = { bytes: [0, 0xd2, 1, 0x1a, 0xd2, 2, 0x1a, 0x0b], referencedFunctions: [1, 2] };
    const { elements } = emit(module, lowered(module, module.functions[0], body)).output;
    expect(elements.map(({ mode, items }) => [mode, items.map(([step]) => step.imm.index)])).toEqual([
      ["declared", [2]],
    ]);
  });

  test("for copied code, once a pass has removed their export", () => {
    const module = read(`(module (func (export "f")) (func (drop (ref.func 0))))`);
    module.exports = [];
    expect(emit(module).output.elements).toHaveLength(1);
  });

  test("but not for bytes that only look like ref.func", () => {
    expect(emit(read("(module (func) (func (drop (i32.const 82)) (call 0)))")).output.elements).toEqual([]);
  });
});

describe("the data count section", () => {
  const DATA_COUNT = 12;
  // The constant is written fc 08, as memory.init is.
  const lookalike = `(module (memory 1) (data (i32.const 0) "a") (func (drop (i32.const 1148))))`;

  test("is written for lowered code that needs it", () => {
    const module = read(lookalike);
    const body = { bytes: [0, 0xfc, 9, 0, 0x0b], features: ["bulk-memory"] };
    expect(sectionIds(emit(module, lowered(module, module.functions[0], body)).bytes)).toContain(DATA_COUNT);
  });

  test("is written for copied code that needs it only where it cannot be reached", () => {
    expect(sectionIds(emit(read(`(module (data "a") (func return (data.drop 0)))`)).bytes)).toContain(DATA_COUNT);
  });

  test("is not brought into a module without bulk memory", () => {
    const module = read(lookalike);
    expect(sectionIds(emit(module).bytes)).not.toContain(DATA_COUNT);
    expect(sectionIds(emit(module, lowered(module, module.functions[0])).bytes)).not.toContain(DATA_COUNT);
  });
});

describe("an added import", () => {
  const source = (imports) => `(module (type (func (result i32))) (type (func)) ${imports}
    (memory $m (export "m") 1) (table $t 2 funcref) (global $g (export "g") (mut i32) (i32.const 5)) (tag $e (type 1))
    (global $r funcref (ref.func $seven)) (elem (table $t) (i32.const 0) func $seven) (data $d (memory $m) (i32.const 0) "\\02")
    (func $seven (type 0) (local $unused i32) (i32.const 7))
    (func $init (type 1) (global.set $g (i32.add (global.get $g) (i32.load8_u $m (i32.const 0))))) (start $init)
    (func $main (export "main") (type 0)
      (block $caught (try_table (catch $e $caught) (throw $e)))
      (table.set $t (i32.const 1) (ref.func $seven))
      (i32.store $m offset=8 (i32.const 0) (call_indirect $t (type 0) (i32.const 1)))
      (memory.copy $m $m (i32.const 16) (i32.const 8) (memory.size $m))
      (v128.store8_lane $m 1 (i32.const 32) (v128.const i16x8 0x900 0 0 0 0 0 0 0))
      (call $seven) (@metadata.code.branch_hint "\\00") (if (result i32) (then (global.get $g)) (else (i32.const 0)))))`;
  const kinds = {
    function: ["(func (type 1))", (module, fields) => module.addFunction({ type: module.types[1], ...fields })],
    table: ["(table 0 funcref)", (module, fields) => module.addTable({ type: refType("func"), min: 0n, ...fields })],
    memory: ["(memory 0)", (module, fields) => module.addMemory({ min: 0n, ...fields })],
    global: ["(global i32)", (module, fields) => module.addGlobal({ type: "i32", ...fields })],
    tag: ["(tag (type 1))", (module, fields) => module.addTag({ type: module.types[1], ...fields })],
  };

  // With 130 of them, indices grow by a byte.
  test.each([...Object.keys(kinds).map((kind) => [kind, 1]), ["function", 130], ["global", 130]])(
    "of a %s, %i times, renumbers code, segments, names and hints as if it had been there",
    (kind, count) => {
      const [spelling, add] = kinds[kind];
      const module = read(source(""));
      for (let n = 0; n < count; n++) add(module, { import: { module: "env", name: "x" } });
      const expected = emit(read(source(`(import "env" "x" ${spelling})`.repeat(count))));
      const { bytes, names } = emit(module);
      expect(names).toEqual(["metadata.code.branch_hint", "name"]);
      expect(bytes).toEqual(expected.bytes);
    },
  );

  test("of every kind at once leaves the behaviour as it was", () => {
    const module = read(source(""));
    for (const [name, [, add]] of Object.entries(kinds)) add(module, { import: { module: "env", name } });
    const run = (bytes) => compareBehaviour(wasmtime, bytes, bytes, [{ name: "main" }]).outcomes.map(formatOutcome);
    expect(run(emit(module).bytes)).toEqual(["returned i32:7"]);
  });

  test("of a memory is announced in an alignment field that was padded", () => {
    const module = readModule(
      wasmtime.wat2wasm(`(module binary "\\00asm\\01\\00\\00\\00\\01\\04\\01\\60\\00\\00\\03\\02\\01\\00\\05\\03\\01\\00\\01"
        "\\0a\\0c\\01\\0a\\00\\41\\00\\28\\82\\80\\00\\04\\1a\\0b")`),
    );
    module.addMemory({ min: 0n, import: { module: "env", name: "m" } });
    expect([...emit(module).output.functions[0].body.bytes]).toEqual([0, 0x41, 0, 0x28, 0x42, 1, 4, 0x1a, 0x0b]);
  });

  test("after a function was lowered is refused", () => {
    const module = read("(module (func $f))");
    const bodies = lowered(module, module.functions[0]);
    module.addGlobal({ type: "i32", import: { module: "env", name: "g" } });
    expect(() => emit(module, bodies)).toThrow("an import was added after f was lowered");
  });
});

describe("what cannot be written is refused", () => {
  const nothing = { params: [], results: [] };
  const custom = (name, after) => (module) => module.customSections.push({ name, after, bytes: new Uint8Array() });
  test.each([
    ["f: it has no body", InvariantError, (module) => module.addFunction({ name: "f", type: nothing })],
    ["g: it", InvariantError, (module) => module.addGlobal({ name: "g", type: "f32", init: i32(0) })],
    ["link it first", InputError, custom("reloc.CODE", 10)],
    ["follow section 99", InputError, custom("mine", 99)],
  ])("%s", (message, kind, spoil) => {
    const module = new Module();
    spoil(module);
    expect(() => emit(module)).toThrow(kind);
    expect(() => emit(module)).toThrow(message);
  });
});
