import { Optimization, optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { definePass, parseModule, refType } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";

const wasmtime = await loadEngine("wasmtime");
const pass = (name, hooks) => definePass({ name, apiVersion: 1, description: "", ...hooks });
const bodies = (bytes) => readModule(bytes).functions.map(({ body }) => [...body.bytes]);

/** Turns `x * 2` into `x + x`. */
const doubling = pass("doubling", {
  runFunction(fn, context) {
    for (const instruction of fn.blocks().flatMap((block) => block.instructions())) {
      const [x, factor] = instruction.args;
      if (instruction.op.name !== "i32.mul" || factor.instruction?.imm.value !== 2) continue;
      fn.replaceAllUses(instruction.results[0], fn.before(instruction).op("i32.add", [x, x]));
      fn.remove(instruction);
      context.applied(instruction, "doubled");
    }
  },
});

const mixed = wasmtime.wat2wasm(`(module
  (func $plain (export "plain") (result i32) nop nop (i32.const 1))
  (func $twice (export "twice") (param i32) (result i32) (i32.mul (local.get 0) (i32.const 2)))
  (func $boxed (export "boxed") (result i32) (i31.get_s (ref.i31 (i32.const 8)))))`);
const calls = [{ name: "plain" }, { name: "twice", args: [21] }, { name: "boxed" }];

test("only changed functions get new bytes", () => {
  const result = optimize(mixed, { passes: [doubling] });
  expect(result).toMatchObject({
    functionCount: 3,
    rewritten: [1],
    copied: [],
    remarks: [{ kind: "applied", pass: "doubling", functionIndex: 1 }],
  });
  expect(bodies(result.bytes).map((body, index) => `${body}` === `${bodies(mixed)[index]}`)).toEqual([
    true,
    false,
    true,
  ]);
  expect(compareBehaviour(wasmtime, mixed, result.bytes, calls).kind).toBe("same");
});

test("a function that IR text holds as bytes is copied, with a remark", () => {
  const module = parseModule('func $boxed() encoded "\\00\\41\\00\\fb\\1c\\1a\\0b" []');
  const { bytes, copied, remarks } = optimize(module, { passes: [doubling] });
  expect(copied).toMatchObject([{ functionName: "boxed", code: "unsupported-operator" }]);
  expect(remarks).toMatchObject([{ kind: "missed", functionIndex: 0 }]);
  expect(bodies(bytes)).toEqual([[0, 0x41, 0, 0xfb, 0x1c, 0x1a, 0x0b]]);
});

test("the input comes back when nothing changed", () => {
  expect(optimize(mixed, { passes: [pass("idle", { runFunction() {} })] }).bytes).toBe(mixed);
});

test("a function that no pass may change is not lifted", () => {
  const input = wasmtime.wat2wasm(`(module
    (func $flat (param i32) (drop (select (i32.const 1) (i32.const 2) (local.get 0))))
    (func $twins (param i32) (loop (br_if 0 (local.get 0))) (loop (br_if 0 (local.get 0))))
    (func $nest (param i32) (loop (loop (br_table 0 1 2 (local.get 0))) (if (local.get 0) (then)))))`);
  const outlines = [];
  const visited = [];
  const nests = pass("nests", {
    mayChange: (outline) => outlines.push([outline.loopDepth, outline.choiceCount]) && outline.loopDepth > 1,
    runFunction: (fn) => visited.push(fn.handle.name),
  });
  optimize(input, { passes: [nests] });
  expect({ outlines: outlines.join(" "), visited }).toEqual({ outlines: "0,1 1,2 2,2", visited: ["nest"] });
  const faulty = pass("faulty", { mayChange: (outline) => outline.no.such, runFunction() {} });
  expect(() => optimize(input, { passes: [faulty] })).toThrow("mayChange of pass faulty failed on flat");
});

test("how the functions are divided does not show", () => {
  const noting = pass("noting", { runModule: (_, context) => context.missed(undefined, "once") });
  const options = { passes: [doubling, noting], rewriteAll: true };
  const [main, worker] = [new Optimization(mixed, options), new Optimization(mixed, options)];
  const shares = [main.work((index) => index === 0), structuredClone(worker.work((index) => index > 0))];
  expect(main.finish(shares)).toEqual(optimize(mixed, options));
});

test("a pass sees the assumptions and the encoded size", () => {
  const seen = [];
  const spy = pass("spy", { runFunction: (_, context) => seen.push([context.assumptions, context.encodedSize()]) });
  const { bytes } = optimize(mixed, { passes: [spy], fastMath: true, rewriteAll: true });
  expect(seen[1]).toEqual([
    { fastMath: true, trapsNeverHappen: false, lastPageUnused: false },
    bodies(bytes)[1].length + 1,
  ]);
});

const legacy = wasmtime.wat2wasm(`(module
  (tag $oops)
  (func $raise (throw $oops))
  (func (export "main") try (call $raise) catch_all (rethrow 0) end))`);

const inspecting = pass("inspecting", {
  optional: true,
  runFunction(fn, context) {
    const rethrow = fn.blocks().find((block) => block.terminator.op.name === "throw_ref")?.terminator;
    if (rethrow === undefined) return;
    const cursor = fn.before(rethrow);
    const [exception] = rethrow.args;
    const either = [exception, cursor.zero(refType("exn")), cursor.op("ref.is_null", [exception])];
    fn.setArg(rethrow, 0, cursor.op("select_typed", either, { kind: "type", type: refType("exn") }));
    context.applied(rethrow, "inspected");
  },
});

test("a change that legacy exceptions cannot express is dropped, with a remark in place of the pass's", () => {
  const result = optimize(legacy, { passes: [inspecting] });
  expect(result.bytes).toBe(legacy);
  expect(result.remarks).toMatchObject([{ kind: "missed", functionIndex: 1 }]);
});

test("a function that must be converted does without an optional change that cannot be", () => {
  const { bytes: input } = optimize(legacy, { passes: [], exceptions: "exnref" });
  const { bytes, remarks } = optimize(input, { passes: [inspecting], exceptions: "legacy" });
  expect(remarks).toMatchObject([{ kind: "missed", pass: "driver", functionIndex: 1 }]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  expect(exports.main).toThrow(WebAssembly.Exception);
});

test("a conversion that cannot be expressed is an error", () => {
  const stored = parseModule("func $f(%e: exnref) {\n throw_ref %e\n}");
  const { bytes } = optimize(stored, { passes: [] });
  expect(() => optimize(bytes, { passes: [], exceptions: "legacy" })).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining("cannot write") }),
  );
});

test("a conversion rewrites only the functions that handle exceptions", () => {
  expect(optimize(legacy, { passes: [], exceptions: "exnref" }).rewritten).toEqual([1]);
});

test.each([
  ["which is final", "type struct ()\ntype sub=0 struct ()"],
  ["too many parameters", `func $f(${Array(1001).fill("i32")}) import "env" "f"`],
  ["unknown opcode", 'func $f() encoded "\\00\\ff\\0b" []'],
])("IR that would be an invalid binary is refused: %s", (reason, text) => {
  expect(() => optimize(parseModule(text), { passes: [] })).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(reason) }),
  );
});

test("a function that would need more locals than engines allow keeps its bytes", () => {
  const many = "i32 ".repeat(1000);
  const input = wasmtime.wat2wasm(`(module
    (import "env" "make" (func $make (result ${many})))
    (import "env" "take" (func $take (param ${many})))
    (import "env" "tick" (func $tick))
    (func $hoard (param i32) ${"call $make ".repeat(51)} (if (local.get 0) (then call $tick)) ${"call $take ".repeat(51)}))`);
  const result = optimize(input, { passes: [], rewriteAll: true });
  expect(result.copied).toMatchObject([{ functionName: "hoard", code: "too-large" }]);
  expect(result.bytes).toBe(input);
});
