import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import simplify from "@reknit/pass-simplify";
import { expect, test } from "vitest";

// The V8 of Node 20 refuses typed references, and so would show them.
const [wasmtime, v8] = await Promise.all([loadEngine("wasmtime"), loadEngine("v8")]);

const set = (name) => `(global.set $chosen (ref.func $${name}))`;
const use = "(table.set (i32.const 0) (global.get $chosen)) (table.set (i32.const 1) (global.get $chosen))";
const again = "(br_if 0 (local.tee 0 (i32.shr_u (local.get 0) (i32.const 1))))";

test.each([
  ["in a row", `${set("one")} ${use}`],
  ["across a join", `(if (local.get 0) (then ${set("one")}) (else ${set("two")})) ${use}`],
  ["around a loop", `${set("one")} (loop ${use} ${set("two")} ${again})`],
])("a function reference forwarded %s needs no typed reference", (_, body) => {
  const input = wasmtime.wat2wasm(`(module
    (global $chosen (mut funcref) (ref.null func)) (table 2 funcref) (elem declare func $one $two)
    (func $one (result i32) (i32.const 1)) (func $two (result i32) (i32.const 2))
    (func $choose (param i32) ${body})
    (func (export "run") (param i32) (result i32) (call $choose (local.get 0)) (call_indirect (result i32) (i32.const 1))))`);
  const { bytes, remarks } = optimize(input, { passes: [simplify({ minGain: 0 })] });
  expect(remarks.map(({ code }) => code).join()).toMatch(/redundant-load|carried/);
  const calls = [0, 1, 5].map((n) => ({ name: "run", args: [n] }));
  for (const engine of [wasmtime, v8]) expect(compareBehaviour(engine, input, bytes, calls).kind).toBe("same");
});
