import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { definePass } from "@reknit/ir-core";
import interchange from "@reknit/pass-loop-interchange";
import { expect, test } from "vitest";
import { nest } from "./bulky-nest.js";

const [wasmtime, v8] = await Promise.all([loadEngine("wasmtime"), loadEngine("v8")]);

const args = "(i32.sub (local.get $depth) (i32.const 1)) (local.get $n)";
const descents = {
  directly: `(call $walk ${args})`,
  "through another function": `(call $relay ${args})`,
  "through a table": `(call_indirect (type $step) ${args} (i32.const 0))`,
  "through the host": `(call $again ${args})`,
};

const program = (descent) =>
  wasmtime.wat2wasm(`(module
  (type $step (func (param i32 i32) (result i32)))
  ${descent.includes("$again") ? '(import "host" "again" (func $again (type $step)))' : ""}
  ${descent.includes("$yield") ? '(import "wasi_snapshot_preview1" "sched_yield" (func $yield (result i32)))' : ""}
  (memory (export "memory") 1)
  (data (i32.const 0) "\\00\\00\\00\\00\\00\\00\\e0\\3f")
  (table funcref (elem $walk))
  (func $relay (type $step) (call $walk (local.get 0) (local.get 1)))
  (func $walk (export "walk") (param $depth i32) (param $n i32) (result i32)
    (local $count i32) (local $row i32) (local $column i32) (local $sum f64) (local $squares f64) (local $x f64)
    (if (i32.eqz (local.get $depth)) (then (return (i32.const 0))))
    ${nest}
    (i32.add (i32.mul ${descent} (i32.const 3)) (local.get $count))))`);

function deepest(engine, bytes) {
  const instance = engine.instantiate(bytes);
  let [low, high] = [1, 1 << 17];
  while (high - low > 1) {
    const depth = (low + high) >> 1;
    if (instance.call("walk", [depth, 1]).kind === "returned") low = depth;
    else high = depth;
  }
  instance.dispose();
  return low;
}

test.each(Object.entries(descents))("a nest in a function that recurs %s moves out of its frame", (_, descent) => {
  const input = program(descent);
  const { bytes, remarks } = optimize(input, { passes: [interchange] });
  const applied = remarks.filter(({ kind }) => kind === "applied");
  expect(new Set(applied.map(({ pass }) => pass))).toEqual(new Set(["loop-interchange", "driver"]));
  const calls = [1, 5, 40].map((n) => ({ name: "walk", args: [3, n] }));
  for (const engine of [wasmtime, v8]) {
    expect(compareBehaviour(engine, input, bytes, calls).kind).toBe("same");
    if (descent.includes("$again")) continue;
    expect(deepest(engine, bytes) / deepest(engine, input)).toBeGreaterThanOrEqual(0.75);
  }
});

test("a nest moves out whole, though the loop around it makes the recursive call", () => {
  const input = wasmtime.wat2wasm(`(module (memory 1) (data (i32.const 0) "\\00\\00\\00\\00\\00\\00\\e0\\3f")
    (func $walk (export "walk") (param $depth i32) (param $n i32) (result i32)
      (local $count i32) (local $row i32) (local $column i32) (local $sum f64) (local $squares f64) (local $x f64)
      (loop $levels
        (if (i32.eqz (local.get $depth)) (then (return (local.get $count))))
        (local.set $column (i32.const 0))
        ${nest}
        (local.set $count (i32.add (local.get $count) ${descents.directly}))
        (local.set $depth (i32.shr_u (local.get $depth) (i32.const 1)))
        (br $levels))
      (unreachable)))`);
  const { bytes, functionCount } = optimize(input, { passes: [interchange] });
  expect(functionCount).toBe(2);
  expect(compareBehaviour(wasmtime, input, bytes, [{ name: "walk", args: [3, 40] }]).kind).toBe("same");
});

test("a function that cannot recur keeps its nest", () => {
  const { remarks, functionCount } = optimize(program("(i32.const 1)"), { passes: [interchange] });
  expect(remarks).toContainEqual(expect.objectContaining({ kind: "applied", pass: "loop-interchange" }));
  expect(functionCount).toBe(2);
});

/** Keeps more values alive from the start to the end. */
const hoarding = (optional, count = 20, from = 0) =>
  definePass({
    name: "hoard",
    apiVersion: 1,
    description: "",
    optional,
    runFunction(fn) {
      const start = fn.before(fn.entry.first);
      const values = Array.from({ length: count }, (_, k) => start.load("i32.load", start.i32(from + 4 * k)));
      for (const { terminator } of fn.blocks().filter((block) => block.terminator.op.name === "return")) {
        const end = fn.before(terminator);
        for (const [k, value] of values.entries()) end.store("i32.store", end.i32(from + 4 * k), value);
      }
    },
  });

test("an optional pass is left out where nothing else keeps the depth, and any other pass never is", () => {
  const input = program(descents.directly);
  const optional = optimize(input, { passes: [hoarding(true)] });
  expect(optional.rewritten).toEqual([0]);
  expect(optional.remarks).toMatchObject([{ code: "recursion-depth", functionName: "walk" }]);
  expect(optimize(input, { passes: [hoarding(false)] }).rewritten).toEqual([0, 1]);
});

test("a WASI function that calls back, or suspends, finds no values waiting in globals", () => {
  const input = program(`(block (result i32) (drop (call $yield)) (i32.add ${descents.directly} (local.get $n)))`);
  const { bytes, remarks } = optimize(input, { passes: [interchange] });
  expect(remarks).toContainEqual(expect.objectContaining({ code: "outlined" }));
  const run = (code) => {
    let yields = 0;
    const sched_yield = () => (yields++ === 0 ? exports.walk(1, 2) : 0);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), {
      wasi_snapshot_preview1: { sched_yield },
    });
    return [exports.walk(3, 5), yields];
  };
  expect(run(bytes)).toEqual(run(input));
});

test.each([
  ["a function pass", undefined],
  ["a module pass", () => {}],
])("a call that %s adds, which leads back to its function, finds no values waiting in globals", (_, runModule) => {
  const input = wasmtime.wat2wasm(`(module (memory 1) (data (i32.const 0) "\\00\\00\\00\\00\\00\\00\\e0\\3f")
    (global $done (mut i32) (i32.const 0))
    (func $walk (export "walk") (param $depth i32) (param $n i32) (result i32)
      (local $count i32) (local $row i32) (local $column i32) (local $sum f64) (local $squares f64) (local $x f64)
      (if (i32.eqz (local.get $depth)) (then (return (i32.const 0))))
      ${nest}
      (i32.add (i32.mul ${descents.directly} (local.get $depth)) (local.get $count)))
    (func $once
      (if (i32.eqz (global.get $done))
        (then (global.set $done (i32.const 1)) (drop (call $walk (i32.const 9) (i32.const 2)))))))`);
  const hook = definePass({
    name: "hook",
    apiVersion: 1,
    description: "",
    runModule,
    runFunction(fn) {
      const tests = fn.blocks().flatMap((block) => block.instructions().filter(({ op }) => op.name === "f64.gt"));
      for (const each of tests) fn.before(each).emit("call", [], fn.module.functions[1]);
    },
  });
  const { bytes, remarks } = optimize(input, { passes: [interchange, hook] });
  expect(remarks).toContainEqual(expect.objectContaining({ pass: "driver", functionName: "walk" }));
  expect(compareBehaviour(wasmtime, input, bytes, [{ name: "walk", args: [3, 40] }]).kind).toBe("same");
});

test("module passes in between do not let a frame grow by a little each time", () => {
  const input = optimize(program(descents.directly), { passes: [hoarding(false, 12)] }).bytes;
  const idle = definePass({ name: "idle", apiVersion: 1, description: "", runModule() {} });
  const passes = Array.from({ length: 8 }, (_, k) => [hoarding(true, 2, 1000 * (k + 1)), idle]).flat();
  const { bytes, rewritten } = optimize(input, { passes });
  expect(rewritten).toContain(1);
  expect(deepest(wasmtime, bytes) / deepest(wasmtime, input)).toBeGreaterThanOrEqual(0.75);
});

test("what outlining adds counts against the growth budget", () => {
  const descend = (at) => `(if (i32.eq (local.get $count) (i32.const ${at + 2}))
    (then (return (i32.add (call $walk ${args}) (i32.mul (local.get $count) (local.get $column))))))`;
  const input = program(
    `(block (result i32) ${Array.from({ length: 60 }, (_, at) => descend(at)).join("")} (i32.const 1))`,
  );
  const idle = definePass({ name: "idle", apiVersion: 1, description: "", runModule() {} });
  for (const passes of [[interchange], [idle, interchange]]) {
    const full = optimize(input, { passes, maxGrowth: 1000 });
    expect(full.remarks).toContainEqual(expect.objectContaining({ code: "outlined" }));
    const limit = full.bytes.length - 300;
    const { bytes } = optimize(input, { passes, maxGrowth: 100 * (limit / input.length - 1) });
    expect(bytes.length).toBeLessThanOrEqual(limit);
  }
});
