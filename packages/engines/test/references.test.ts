import { compareBehaviour, engineNames, formatOutcome, loadEngine, startProgram } from "@reknit/engines";
import { describe, expect, it, onTestFinished } from "vitest";

const wasmtime = await loadEngine("wasmtime", { cheapCompile: true });
const assemble = (text) => wasmtime.wat2wasm(`(module ${text})`);

/** V8 has all that these tests use from Node 24 on. */
const hasWasm3 = (name) => name !== "v8" || Number.parseInt(process.versions.node, 10) >= 24;

const builtin = (name, type) => `(import "wasm:js-string" "${name}" (func $${name} ${type}))`;
const greeting = (word) =>
  assemble(`(import "'" "${word}" (global $word (ref extern))) (import "env" "make" (func $make (result (ref extern))))
    ${builtin("fromCodePoint", "(param i32) (result (ref extern))")}
    ${builtin("concat", "(param externref externref) (result (ref extern))")}
    ${builtin("substring", "(param externref i32 i32) (result (ref extern))")}
    ${builtin("charCodeAt", "(param externref i32) (result i32)")}
    ${builtin("compare", "(param externref externref) (result i32)")}
    ${builtin("equals", "(param externref externref) (result i32)")}
    ${builtin("test", "(param externref) (result i32)")}
    (func $greet (export "greet") (result externref) (call $concat (global.get $word) (call $fromCodePoint (i32.const 0x1f600))))
    (func (export "part") (param i32 i32) (result externref) (call $substring (call $greet) (local.get 0) (local.get 1)))
    (func (export "at") (param i32) (result i32) (call $charCodeAt (call $greet) (local.get 0)))
    (func (export "facts") (result i32 i32 i32 i32) (call $compare (global.get $word) (call $greet))
      (call $equals (call $greet) (call $greet)) (call $equals (call $greet) (ref.null extern)) (call $test (call $make)))`);

describe.each(engineNames.filter(hasWasm3))("%s", async (name) => {
  const engine = await loadEngine(name, { cheapCompile: true });
  const start = (bytes) => {
    const module = engine.compile(bytes);
    const program = startProgram(engine, module);
    module.dispose();
    onTestFinished(() => program.instance.dispose());
    return (callee, ...args) => {
      const outcome = program.instance.call(callee, args);
      return outcome.values?.map((value) => program.textOf(value) ?? value.value) ?? formatOutcome(outcome);
    };
  };

  it("compares tables with 64-bit indices", () => {
    const [first, second] = [0, 1].map((at) =>
      assemble(`(table (export "t") i64 2 funcref) (elem (i64.const ${at}) 0) (func)`),
    );
    expect([first, second].map((other) => compareBehaviour(engine, first, other, []).kind)).toEqual([
      "same",
      "different",
    ]);
  });

  it("sees an exnref wherever the host can", () => {
    const bytes = assemble(`(import "env" "pass" (func $pass (param exnref) (result exnref))) (tag $e)
      (global (export "g") (mut exnref) (ref.null exn)) (table (export "t") 2 exnref)
      (func (export "f") (param exnref) (result exnref exnref)
        (global.set 0 (block (result exnref) (try_table (catch_all_ref 0) throw $e) unreachable))
        (table.set (i32.const 1) (global.get 0)) (global.get 0) (call $pass (global.get 0)))`);
    const calls = [{ name: "f", args: [{ type: "ref", kind: "null" }] }];
    const { kind, outcomes } = compareBehaviour(engine, bytes, bytes, calls, { secondEngine: wasmtime });
    expect([kind, formatOutcome(outcomes[0])]).toEqual(["same", "returned ref:exception ref:null"]);
  });

  it("has the string builtins and constants, and stubs that give no null", () => {
    const call = start(greeting("hi"));
    expect([call("greet"), call("part", 1, -1), call("part", 2, 1)]).toEqual([["hi😀"], ["i😀"], [""]]);
    expect([call("at", 3), call("at", 4)]).toEqual([[0xde00], expect.stringMatching(/^trapped/)]);
    expect(call("facts")).toEqual([-1, 1, 0, 0]);
    const against = (word) => compareBehaviour(engine, greeting("hi"), greeting(word), [{ name: "greet" }]).kind;
    expect([against("hi"), against("ho")]).toEqual(["same", "different"]);
  });

  it("copies strings into arrays and out of them", () => {
    const call = start(
      assemble(`(type $units (array (mut i16))) (import "" "abc" (global $abc (ref extern)))
        ${builtin("intoCharCodeArray", "(param externref (ref null $units) i32) (result i32)")}
        ${builtin("fromCharCodeArray", "(param (ref null $units) i32 i32) (result (ref extern))")}
        (func (export "f") (param i32 i32 i32) (result i32 externref) (local $array (ref null $units))
          (local.set $array (array.new $units (i32.const 45) (i32.const 5)))
          (call $intoCharCodeArray (global.get $abc) (local.get $array) (local.get 0))
          (call $fromCharCodeArray (local.get $array) (local.get 1) (local.get 2)))`),
    );
    expect(call("f", 2, 1, 5)).toEqual([3, "-abc"]);
    for (const args of [
      [3, 0, 0],
      [-1, 0, 0],
      [0, 2, 1],
      [0, 0, 6],
    ])
      expect(call("f", ...args)).toMatch(/^trapped/);
  });
});

it("V8 takes these modules from Node 24 on, and before that says why not", async () => {
  const refusal = (await loadEngine("v8")).validate(assemble(`(table i64 1 exnref) (func (param (ref extern)))`));
  expect(refusal).toEqual(hasWasm3("v8") ? undefined : expect.stringMatching(/^V8 refused the module/));
});
