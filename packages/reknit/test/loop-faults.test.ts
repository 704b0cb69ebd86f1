// Loops at the edges of what versioning assumes. Each runs before and after, on the interpreter and both engines.
import { readFileSync } from "node:fs";
import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { testPass } from "@reknit/fuzz";
import { printModule } from "@reknit/ir-core";
import { defineLoopPass, unrollAndJam } from "@reknit/loops";
import chr from "@reknit/pass-chr";
import interchange from "@reknit/pass-loop-interchange";
import vectorize from "@reknit/pass-loop-vectorize";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";

const wasmtime = await loadEngine("wasmtime");
const [lanes, order, checks] = [vectorize({ force: true }), interchange({ force: true }), chr()];
const MIN = -(2 ** 31);

function run(pass, wat, calls, rest) {
  const rir = printModule(readModule(wasmtime.wat2wasm(wat)));
  return testPass(pass, {
    rir,
    calls: calls.map((call) => ("name" in call ? call : { name: "f", args: call })),
    fill: "random",
    simd: true,
    ...rest,
  });
}

const fixture = (name) => readFileSync(new URL(`loop-faults/${name}.wat`, import.meta.url), "utf8");

test.each([
  ["resume-global", "globals-promoted", lanes, [[101, 0]]],
  ["resume-slot", "variables-promoted", lanes, [[101, 0, 4096]]],
  [
    "resume-after-cut",
    "detours-in-guard",
    lanes,
    [
      [101, 1000],
      [101, 37],
    ],
  ],
  ["resume-reloaded", "loads-hoisted", lanes, [[0, 103, 4096]]],
  ["reentered-global", "between-calls", order, [[0, 40, 30]]],
  ["loose-range", "vectorized", lanes, [[0, 1024, 263, 100]]],
  ["loose-shift", "vectorized", lanes, [[0, 1024, 263, 100]]],
  [
    "wide-band",
    "extreme-bounds",
    order,
    [
      [20, 3n, 0],
      [20, 2n ** 63n - 1n, 0],
    ],
  ],
  [
    "clipped-store",
    "vectorized",
    lanes,
    [
      [65409, 64],
      [65408, 64],
    ],
  ],
  [
    "clipped-load",
    "vectorized",
    lanes,
    [
      [65028, 64],
      [1024, 64],
    ],
  ],
  ["wide-choice", "vectorized", lanes, [[0]]],
  [
    "empty-loop-bound",
    "interchanged",
    order,
    [
      [0, 20, MIN],
      [0, 20, -5],
    ],
  ],
  ["first-forwarded-load", "forwarded", order, [[]]],
  ["quotient-size", "interchanged", order, [[0, 20, 7]]],
  [
    "wrapping-store",
    "guarded-loads",
    checks,
    [
      [MIN, MIN, 40, 100],
      [1000, 1000, 40, 100],
    ],
  ],
  ["halved-start", "guarded-checks", checks, [[0, 1000]]],
  [
    "two-loops",
    "guarded-checks",
    checks,
    [
      [100, 30, 60],
      [40, 30, 60],
    ],
  ],
])("%s is exact with %s", async (name, code, pass, calls) => {
  const { remarks } = await run(pass, fixture(name), calls);
  expect(remarks.map((remark) => remark.code)).toContain(code);
});

test("the guard looks at the rows of a table that is walked downwards", async () => {
  const writes = [{ address: 4096, words: Array.from({ length: 24 }, (_, row) => 40096 - 256 * row) }];
  const calls = [35132, 8192].map((out) => ({ name: "f", args: [24, out, 0, 0], writes }));
  const { guards } = await run(order, fixture("rows-downwards"), calls, { fill: "zero" });
  expect(guards).toEqual({ fast: true, fallback: true });
});

test("a guard that failed on its rows is not tried again in each iteration", async () => {
  const rir = readFileSync(new URL("loop-faults/rows-between-calls.rir", import.meta.url), "utf8");
  const calls = [JSON.parse(/^;! call (.*)$/m.exec(rir)[1])];
  const { guards, outcomes } = await testPass(interchange(), { rir, calls, fuel: 30000 });
  expect([guards.fallback, outcomes[0].kind]).toEqual([true, "trapped"]);
});

test("a count that goes on from the last run of its loop is not known", async () => {
  const { remarks } = await run(order, fixture("count-in-memory"), [[]], { fires: false });
  expect(remarks.map(({ code }) => code)).toContain("irregular-bounds");
});

test("a search in an inclusive range does not resume a loop that has ended", async () => {
  const { outcomes } = await run(lanes, fixture("inclusive-search"), [[0, 32, 1000]], { fires: false });
  expect(outcomes[0].values).toEqual([{ type: "i32", value: 64 }]);
});

test("a row's value differs from lane to lane in a skewed nest", () => {
  const input = wasmtime.wat2wasm(fixture("skewed-row-value"));
  const { bytes, remarks } = optimize(input, { passes: [interchange(), vectorize()], simd: true });
  expect(remarks.map(({ code }) => code)).toContain("rows");
  const [before, after] = [input, bytes].map((each) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(each));
    exports.fill();
    exports.f(60, 70000, 1000, 20000);
    return Buffer.from(exports.m.buffer);
  });
  expect(after.equals(before)).toBe(true);
});

test("a forwarded load in lanes stays inside the memory", () => {
  const input = wasmtime.wat2wasm(fixture("forwarded-overreach"));
  const { bytes, remarks } = optimize(input, { passes: [interchange(), vectorize()], simd: true });
  expect(remarks.map(({ code }) => code)).toEqual(expect.arrayContaining(["forwarded", "vectorized"]));
  const calls = [64516, 64512].map((start) => ({ name: "f", args: [start, 0, 64, 40] }));
  expect(compareBehaviour(wasmtime, input, bytes, calls).kind).toBe("same");
});

test("lanes do not go around lanes", () => {
  const runNest = ({ dimensions: [outer, first] }, { schedule }) =>
    unrollAndJam(unrollAndJam(schedule, first, 4), outer, 4);
  const jam = defineLoopPass({ name: "jam", apiVersion: 1, description: "", runNest });
  const input = wasmtime.wat2wasm(fixture("two-directions"));
  const { bytes, remarks } = optimize(input, { passes: [jam, vectorize], simd: true });
  expect(remarks.map(({ code }) => code)).toContain("vectorized");
  expect(compareBehaviour(wasmtime, input, bytes, [{ name: "f", args: [0, 32768, 21] }]).kind).toBe("same");
});

test("rows in memories of two address types are not compared", () => {
  const { bytes, remarks } = optimize(wasmtime.wat2wasm(fixture("rows-in-two-memories")), { passes: [order] });
  expect(remarks.map(({ code }) => code)).toContain("rows");
  const instance = wasmtime.instantiate(bytes);
  expect(instance.call("f", [16, 1000, 2000]).kind).toBe("returned");
  instance.dispose();
});

test("a minimum that no iteration takes leaves a signalling NaN as it is", async () => {
  const signalling = 0x7f800001;
  const { outcomes } = await run(lanes, fixture("skipped-minimum"), [[signalling]], { fill: "zero" });
  expect(outcomes[0].values).toEqual([{ type: "i32", value: signalling }]);
});

test("a constant that is squared again and again stays a word long", async () => {
  const wat = `(module (memory (export "m") 1) (func (export "f") (local $i i32) (local $x i32) (loop
    (local.set $x (i32.add (f32.lt (f32.convert_i32_u (i32.load8_u (local.get $i))) (f32.const 300)) (i32.const 2)))
    ${"(local.set $x (i32.mul (local.get $x) (local.get $x)))".repeat(60)}
    (i32.store8 offset=1024 (local.get $i) (local.get $x))
    (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 512))))))`;
  expect((await run(lanes, wat, [[]])).guards.fallback).toBe(false);
});
