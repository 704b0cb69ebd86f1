import { instrument, Optimization, optimize, readProfile } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { definePass } from "@reknit/ir-core";
import { expect, test } from "vitest";

const wasmtime = await loadEngine("wasmtime");
const COUNT = 20;
const indices = (from, to) => Array.from({ length: to - from }, (_, k) => from + k);

const input = wasmtime.wat2wasm(`(module
  (global $scratch (mut i32) (i32.const 0))
  (memory 1) (data (i32.const 0) "${"x".repeat(10_000)}")
  ${indices(0, COUNT)
    .map((k) => `(func $f${k} (export "e${k}") (result i32) (i32.const ${k}))`)
    .join("\n")})`);

/** Pads each function by 200 bytes. It claims fewer, and a gain that rises with the index. */
const pad = definePass({
  name: "pad",
  apiVersion: 1,
  description: "",
  optional: true,
  runFunction(fn, context) {
    const gain = fn.entryCount ?? fn.handle.index + 1;
    if (!context.requestGrowth({ bytes: 150, gain })) return context.missed(fn.entry, "refused");
    const cursor = fn.before(fn.entry.first);
    for (let k = 0; k < 50; k++) cursor.emit("global.set", [cursor.i32(k)], fn.module.globals[0]);
  },
});

test.each([0, 5, 10, 25])("a budget of %i percent holds, and goes to the best gains", (maxGrowth) => {
  const { bytes, rewritten, remarks } = optimize(input, { passes: [pad], maxGrowth });
  expect(bytes.length).toBeLessThanOrEqual(input.length * (1 + maxGrowth / 100));
  expect(rewritten.length).toBeGreaterThanOrEqual(Math.floor(maxGrowth / 5));
  expect(rewritten).toEqual(indices(COUNT - rewritten.length, COUNT));
  expect(remarks.length).toBe(COUNT - rewritten.length);
  expect(compareBehaviour(wasmtime, input, bytes, [{ name: "e19" }]).kind).toBe("same");
});

test("a function that is optimized again is told which places were refused, and which have lost their request", () => {
  const wasm = wasmtime.wat2wasm(`(module (global (mut i32) (i32.const 0)) (memory 1)
    (data (i32.const 0) "${"x".repeat(10_000)}")
    (func (export "f") ${"(global.set 0 (i32.const 1))".repeat(3)}))`);
  const told = [];
  const three = definePass({
    name: "three",
    apiVersion: 1,
    description: "",
    runFunction(fn, context) {
      const places = fn.entry.instructions().filter(({ op }) => op.name === "global.set");
      told.push(places.map((place) => context.earlierRefusal(place)?.code));
      for (const [gain, place] of places.entries()) {
        if (gain === 0) context.missed(place, { code: "unfit", message: "" });
        else if (context.requestGrowth({ bytes: 400, gain, place })) {
          const cursor = fn.before(place);
          for (let k = 0; k < 100; k++) cursor.emit("global.set", [cursor.i32(1)], fn.module.globals[0]);
          context.applied(place, "padded");
        }
      }
    },
  });
  optimize(wasm, { passes: [three], maxGrowth: 6 });
  expect(told).toEqual([
    [undefined, undefined, undefined],
    ["unfit", "growth-budget", undefined],
  ]);
});

test("a function whose requests claim more than they take fits after two cuts", () => {
  const wasm = wasmtime.wat2wasm(`(module (global (mut i32) (i32.const 0)) (memory 1)
    (data (i32.const 0) "${"x".repeat(10_000)}") (func (export "f")))`);
  let runs = 0;
  const wary = definePass({
    name: "wary",
    apiVersion: 1,
    description: "",
    runFunction(fn, context) {
      runs++;
      const cursor = fn.before(fn.entry.first);
      for (const gain of indices(1, 201)) {
        if (!context.requestGrowth({ bytes: 32, gain })) continue;
        for (let k = 0; k < 5; k++) cursor.emit("global.set", [cursor.i32(k)], fn.module.globals[0]);
      }
    },
  });
  const growth = optimize(wasm, { passes: [wary], maxGrowth: 15 }).bytes.length / wasm.length - 1;
  expect(growth).toBeLessThanOrEqual(0.15);
  expect(growth).toBeGreaterThan(0.11);
  expect(runs).toBe(3);
});

test("a function stays below the size at which V8 allocates its registers worse", () => {
  const withSums = (count) =>
    wasmtime.wat2wasm(`(module (global (export "g") (mut i32) (i32.const 0))
      (func (export "f") (param i32) (result i32) local.get 0 ${"local.get 0 i32.add ".repeat(count)}))`);
  const swell = definePass({
    name: "swell",
    apiVersion: 1,
    description: "",
    runFunction(fn, context) {
      const cursor = fn.before(fn.entry.first);
      for (const gain of indices(1, 9).filter((gain) => context.requestGrowth({ bytes: 1000, gain }))) {
        for (let k = 0; k < 300; k++) cursor.op("global.get", [], fn.module.globals[0]);
        context.applied(fn.entry, `${gain}`);
      }
    },
  });
  const codes = (count) => {
    const { bytes, remarks } = optimize(withSums(count), { passes: [swell], maxGrowth: 100 });
    expect(compareBehaviour(wasmtime, withSums(count), bytes, [{ name: "f", args: [3] }]).kind).toBe("same");
    return remarks.map(({ kind, code, message }) => (kind === "applied" ? message : code)).join(" ");
  };
  expect(codes(7400)).toBe("5 6 7 8 function-too-large");
  for (const count of [4000, 11_000]) expect(codes(count)).toBe("1 2 3 4 5 6 7 8");
});

test("by default a small module may grow by more than its share", () => {
  expect(optimize(input, { passes: [pad] }).rewritten.length).toBe(COUNT);
  expect(() => optimize(input, { passes: [pad], maxGrowth: -1 })).toThrow("maxGrowth must be a percentage");
});

test("the budget holds before a module pass too, and however the functions are divided", () => {
  const idle = definePass({ name: "idle", apiVersion: 1, description: "", runModule() {} });
  for (const passes of [[pad], [pad, idle]]) {
    const options = { passes, maxGrowth: 10 };
    const [main, worker] = [new Optimization(input, options), new Optimization(input, options)];
    const shares = [main.work((index) => index % 3 === 0), structuredClone(worker.work((index) => index % 3 > 0))];
    const result = main.finish(shares);
    expect(result).toEqual(optimize(input, options));
    expect(result.bytes.length).toBeLessThanOrEqual(input.length * 1.1);
  }
});

test("with a profile the hottest code is served first, and an optional pass never sees what did not run", async () => {
  const counting = instrument(input).bytes;
  const { exports } = (await WebAssembly.instantiate(counting)).instance;
  for (const k of indices(0, 10)) for (let n = 0; n < 1000 - k; n++) exports[`e${k}`]();
  const profile = readProfile(counting, exports);
  expect(optimize(input, { passes: [pad], profile, maxGrowth: 100 })).toMatchObject({
    rewritten: indices(0, 10),
    remarks: [],
  });
  expect(optimize(input, { passes: [pad], profile, maxGrowth: 5 }).rewritten[0]).toBe(0);
});

test.each([
  [{ only: ["3", "5-6"] }, [3, 5, 6]],
  [{ only: ["f1?"], skip: ["11-19"] }, [10]],
  [{ only: ["e*7"] }, [7, 17]],
  [{ skip: ["f*"], rewriteAll: true }, []],
])("%j chooses functions", (selection, expected) => {
  expect(optimize(input, { passes: [pad], ...selection }).rewritten).toEqual(expected);
});

test.each(["f.", "20", "(", ""])("the pattern %j, which matches nothing, is an error", (pattern) => {
  expect(() => optimize(input, { passes: [pad], skip: [pattern] })).toThrow("matches no function");
});
