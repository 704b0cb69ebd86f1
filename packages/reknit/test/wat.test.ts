import { loadEngine } from "@reknit/engines";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { assemble } from "../dist/wat/assemble.js";
import { project } from "./command-line.ts";

const wasmtime = await loadEngine("wasmtime");
const exportsOf = (bytes) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
const custom = (bytes, name) => [...readModule(bytes).customSections.find((each) => each.name === name).bytes];

test("opt takes a deep switch, and the result chooses rightly", () => {
  const labels = Array.from({ length: 3000 }, (_, label) => label);
  const text = `(func (export "f") (param i32) (result i32) ${"block ".repeat(labels.length)}
    local.get 0 br_table ${labels.join(" ")} ${labels.map((label) => `end i32.const ${7 * label} return`).join("\n")})`;
  const { reknit, read } = project({ "in.wat": text });
  expect(reknit("opt", "in.wat", "-o", "out.wasm").status).toBe(0);
  expect([0, 201, 2999, -1].map(exportsOf(read("out.wasm")).f)).toEqual([0, 1407, 20993, 20993]);
});

test.each([
  `(type $a (array (mut i8))) (func (result i32) (array.len (array.new_default $a (i32.const 3))))`,
  `(memory 1) (memory $b i64 1) (data (memory $b) (i64.const 0) "x") (table i64 1 funcref)`,
  `(tag $e) (func $"a name" (block $b (try_table (catch $e $b) (throw $e))))`,
])("today's text format: %s", async (text) => {
  expect(wasmtime.validate(await assemble(text))).toBeUndefined();
});

test("direction marks may stand in strings and comments", async () => {
  expect(Object.keys(exportsOf(await assemble(`;; \u202e\n(func (export "a\u2066b"))`)))).toEqual(["a\u2066b"]);
});

test("a folded legacy try may be an operand or a condition, and may delegate to a name", async () => {
  const { f } = exportsOf(
    await assemble(`(module (tag $e (param i32)) (func (export "f") (param i32) (result i32)
      (if (result i32) (try (result i32) (do local.get 0) (catch_all (i32.const 0)))
        (then (i32.sub (i32.const 100)
          (try $outer (result i32)
            (do (try (do (try (do (throw $e (local.get 0))) (delegate $outer))) (catch_all)) (i32.const 1))
            (catch $e (i32.const 2) i32.mul))))
        (else try (result i32) i32.const -1 catch_all i32.const -2 end))))`),
  );
  expect([f(0), f(4)]).toEqual([-1, 92]);
});

describe("annotations survive", () => {
  test("custom sections", async () => {
    const bytes = await assemble(`(module (@dylink.0 (mem-info (memory 32 3))) (@custom "mine" "\\01\\02") (func))`);
    expect(custom(bytes, "dylink.0")).toEqual([1, 4, 32, 3, 0, 0]);
    expect(custom(bytes, "mine")).toEqual([1, 2]);
  });

  test("code metadata of any kind goes with the instruction, not with its operands", async () => {
    const bytes = await assemble(`(module (import "a" "b" (func)) (func)
      (func (@metadata.code.trace "out") (@metadata.code.branch_hint "\\01")
        (if (@metadata.code.trace "\\ff") (i32.const 1) (then (try (do (@metadata.code.other) nop))))))`);
    expect(custom(bytes, "metadata.code.branch_hint")).toEqual([1, 2, 1, 3, 1, 1]);
    expect(custom(bytes, "metadata.code.trace")).toEqual([1, 2, 2, 1, 1, 0xff, 3, 3, ...Buffer.from("out")]);
    expect(custom(bytes, "metadata.code.other")).toEqual([1, 2, 1, 7, 0]);
  });
});

describe("a fault is placed where ^ stands", () => {
  const before = `(module (; é😀 ;) (type (func)) (import "a" "f" (func)) (func (import "a" "g"))\r\n\t`;
  test.each([
    ["(func ^i32.addd)", "(found `i32.addd`)"],
    ["(func (call ^$absent))", "$absent"],
    ['(data "\\^q")', "invalid string escape"],
    ["(func nop\n(^func)", "found `func`"],
    ["(func (try (do)) (try (do) (delegate ^$absent)))", "$absent"],
    ['(func (export "\u202e") (try (do) (catch_all ^nope)))', "found `nope`"],
    ["(func (try (do) ^nop))", "expected catch clauses"],
    ["(func (^f16x8.splat))", "half precision (FP16) proposal"],
    ["(func nop ^memory.discard)", "memory control proposal"],
    ["(func (^@metadata.code.x (freq 1)) nop)", "string of bytes"],
    ['(^@metadata.code.x "") (func)', "must precede an instruction"],
    ["(tag $e) (func (throw $e))\n(func (result i32) (i64.const 1)^)", "end: type mismatch"],
    ["(func (drop (^i32.add (i32.const 1) (f32.const 1.e5))))", "i32.add: type mismatch"],
    ["(func (^if (i64.const 1) (then nop)))", "if: type mismatch"],
    ["(func (if (i32.const 1) (then) (else)) block (loop) end\n^local.get 3)", "unknown local 3"],
    ["(func (if (result i32) (i32.const 1) (then) (^else (i32.const 1))))", "else: type mismatch"],
    ["(tag) (func (try_table (catch 0 0) (catch_all 0)) ^drop)", "drop"],
    ["(tag) (func (try (do) (catch 0) (catch_all)) ^drop)", "drop"],
    ["(func (try (do) (delegate 0)) (ref.null func) v128.const f32x4 nan inf 0x1.ap1 0 ^i32.add)", "i32.add"],
    ["(func (local i32)\n(local (ref ^9)))", "unknown type 9"],
    ["(func (param i32))\n(func (param i64) (result (ref ^9)))", "unknown type 9"],
    [`(func (^param i64) ${"(param i32) ".repeat(1000)})`, "too many parameters"],
    ["(rec (type (struct)) (^type (sub 1 (struct))))", "which is final"],
    ['(^memory (import "a" "m") 2 1)', "minimum size"],
    ["(memory 1) (^memory 1 shared)", "must have a maximum"],
    ["(global i32 (i32.const 0))\n(global i32 (^i32.clz (i32.const 0)))", "constant expression"],
    ['(func (export "x") (export "y")) (^export "x" (func 0))', "duplicate export"],
    ["(func (param i32)) (^start 2)", "start function"],
    ["(table funcref (elem 0)) (elem (i32.const 7) 0 1\n^7)", "unknown function 7"],
    ["(table 2 funcref) (elem (offset i32.const 0) funcref (ref.func 0) (item ref.null extern^))", "type mismatch"],
    ["(table funcref (elem (ref.func 0) (^ref.func 5)))", "unknown function 5"],
    ['(memory (data "a")) (data (i64.const 0^) "b")', "type mismatch"],
  ])("case %#", async (fields, reason) => {
    const text = `${before}${fields})`;
    const lines = text.slice(0, text.indexOf("^")).split("\n");
    await expect(assemble(text.replace("^", ""))).rejects.toMatchObject({
      name: "InputError",
      reason: expect.stringContaining(reason),
      place: { line: lines.length, column: lines.at(-1).length + 1 },
    });
  });
});
