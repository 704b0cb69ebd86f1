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
  (func $boxed (export "boxed") (result i32) (i31.get_s (ref.i31 (i32.mul (i32.const 4) (i32.const 2))))))`);
const calls = [{ name: "plain" }, { name: "twice", args: [21] }, { name: "boxed" }];

test("only changed functions get new bytes, and one that cannot be lifted is copied with a remark", () => {
  const result = optimize(mixed, { passes: [doubling] });
  expect(result).toMatchObject({
    functionCount: 3,
    rewritten: [1],
    copied: [{ functionName: "boxed", code: "unsupported-operator" }],
    remarks: [
      { kind: "applied", pass: "doubling", functionIndex: 1 },
      { kind: "missed", functionIndex: 2, offset: expect.any(Number) },
    ],
  });
  expect(bodies(result.bytes).map((body, index) => `${body}` === `${bodies(mixed)[index]}`)).toEqual([
    true,
    false,
    true,
  ]);
  expect(compareBehaviour(wasmtime, mixed, result.bytes, calls).kind).toBe("same");
});

test("the input comes back when nothing changed", () => {
  expect(optimize(mixed, { passes: [pass("idle", { runFunction() {} })] }).bytes).toBe(mixed);
});

test("a function that no pass may change is not lifted", () => {
  const input = wasmtime.wat2wasm(`(module
    (func $flat (param i32) (drop (select (i32.const 1) (i32.const 2) (local.get 0))))
    (func $twins (param i32) (loop (br_if 0 (local.get 0))) (loop (br_if 0 (local.get 0))))
    (func $nest (param i32) (loop (loop (br_table 0 1 2 (local.get 0))) (if (local.get 0) (then))))
    (func $boxed (drop (ref.i31 (i32.const 0)))))`);
  const outlines = [];
  const visited = [];
  const nests = pass("nests", {
    mayChange: (outline) => outlines.push([outline.loopDepth, outline.choiceCount]) && outline.loopDepth > 1,
    runFunction: (fn) => visited.push(fn.handle.name),
  });
  expect(optimize(input, { passes: [nests] }).copied).toMatchObject([{ functionName: "boxed" }]);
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

test("a change that legacy exceptions cannot express is dropped, with a remark in place of the pass's", () => {
  const inspecting = pass("inspecting", {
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
  const result = optimize(legacy, { passes: [inspecting] });
  expect(result.bytes).toBe(legacy);
  expect(result.remarks).toMatchObject([{ kind: "missed", functionIndex: 1 }]);
});

test("a conversion that cannot be expressed is an error", () => {
  const stored = parseModule("func $f(%e: exnref) {\n throw_ref %e\n}");
  const { bytes } = optimize(stored, { passes: [] });
  expect(() => optimize(bytes, { passes: [], exceptions: "legacy" })).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining("cannot write") }),
  );
});

test("a conversion rewrites only the functions that handle exceptions, and refuses one that it cannot lift", () => {
  expect(optimize(legacy, { passes: [], exceptions: "exnref" }).rewritten).toEqual([1]);
  const boxing = wasmtime.wat2wasm("(module (func $boxing try (drop (ref.i31 (i32.const 1))) catch_all end))");
  expect(() => optimize(boxing, { passes: [], exceptions: "exnref" })).toThrow(/cannot write boxing: .*ref\.i31/);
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
