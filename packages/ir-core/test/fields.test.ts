import { runInNewContext } from "node:vm";
import { buildFunction, InvariantError, Module, printModule, refType, verifyModule } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";

const func = refType("func");
const bytes = Uint8Array.of(1, 2, 3);
const instantiate = (module, env) =>
  new WebAssembly.Instance(new WebAssembly.Module(wasmTarget().emit(module)), { env }).exports;

function returning(module, value) {
  const handle = module.addFunction({ type: { params: [], results: ["i32"] } });
  buildFunction(module, handle, (b) => b.return([b.i32(value)]));
  return handle;
}

test.each([
  ["i32", -(2 ** 31), -(2 ** 31)],
  ["i32", 0xffffffff, -1],
  ["i32", 7n, 7],
  ["i64", Number.MAX_SAFE_INTEGER, 2n ** 53n - 1n],
  ["i64", 2n ** 64n - 1n, -1n],
  ["f32", 0.1, Math.fround(0.1)],
  ["f32", -Infinity, -Infinity],
  ["f64", -0, -0],
  ["f64", NaN, NaN],
  [refType("extern"), null, null],
])("a global of type %o takes %s", (type, init, value) => {
  const module = new Module();
  module.addExport("g", module.addGlobal({ type, init }));
  expect(instantiate(module).g.value).toBe(value);
});

test("segments land at plain offsets, and at an imported global's value", () => {
  const module = new Module();
  const base = module.addGlobal({ type: "i32", import: { module: "env", name: "base" } });
  const memory = module.addMemory({ min: 1, max: 2 });
  const table = module.addTable({ type: func, min: 6 });
  module.addData({ mode: { memory, offset: 1 }, bytes });
  module.addData({ mode: { memory, offset: base }, bytes: runInNewContext("Uint8Array.of(9)") });
  module.addElements({
    type: func,
    mode: { table, offset: 1n },
    items: [returning(module, 10), null, returning(module, 30)],
  });
  module.addElements({ type: func, mode: { table, offset: base }, items: [returning(module, 50)] });
  module.addExport("memory", memory);
  module.addExport("table", table);
  const exports = instantiate(module, { base: 5 });
  expect([...new Uint8Array(exports.memory.buffer, 0, 7)]).toEqual([0, 1, 2, 3, 0, 9, 0]);
  expect([0, 1, 2, 3, 4, 5].map((index) => exports.table.get(index)?.() ?? 0)).toEqual([0, 10, 0, 30, 0, 50]);
  expect([memory.min, memory.max, table.min]).toEqual([1n, 2n, 6n]);
});

test("a constant takes the type of its place", () => {
  const module = new Module();
  const memory = module.addMemory({ min: 1, addressType: "i64", pageSize: 1 });
  module.addData({ mode: { memory, offset: 2 ** 40 }, bytes });
  module.addGlobal({ type: "v128", init: -2 });
  module.addTable({ type: refType("func", false), min: 1, init: returning(module, 1) });
  verifyModule(module);
  for (const text of [`i64.const ${2 ** 40}`, `v128.const 0x${"f".repeat(31)}e`, "ref.func"]) {
    expect(printModule(module)).toContain(text);
  }
});

const data = (fields) => (module, memory) => module.addData({ mode: { memory, offset: 0, ...fields }, bytes });
const global = (type, init) => (module) => module.addGlobal({ name: "g", type, init });
const items = (list) => (module) => module.addElements({ type: func, mode: "passive", items: list });

test.each([
  ["data 0: offset must be an integer from 0 to 4294967295, but it is -1", data({ offset: -1 })],
  ["but it is 4294967296", data({ offset: 2 ** 32 })],
  ["but it is 1.5", data({ offset: 1.5 })],
  ['but it is "16"', data({ offset: "16" })],
  ["but it is an array", data({ offset: [16] })],
  ["offset must be an integer from 0 to 4294967295, but it is missing", data({ offset: undefined })],
  ['mode must be "passive" or { memory, offset }, but it is { offset }', data({ memory: undefined })],
  ["{ memory, offset }, but it is missing", (module, memory) => module.addData({ memory, offset: 16, bytes })],
  ['bytes must be a Uint8Array, but it is "hi"', (module) => module.addData({ mode: "passive", bytes: "hi" })],
  ["but it is of type Int32Array", (module) => module.addData({ mode: "passive", bytes: Int32Array.of(256) })],
  ["global g: init must be an integer from -2147483648 to 4294967295, but it is NaN", global("i32", NaN)],
  ["but it is -2147483649", global("i32", -(2 ** 31) - 1)],
  ["but it is null", global("i32", null)],
  ["init must be a bigint to be exact at this size", global("i64", 2 ** 53)],
  ["but it is 18446744073709551616n", global("i64", 2n ** 64n)],
  ["init must be within the range of f32, but it is 1e+39", global("f32", 1e39)],
  ["init must be a number, but it is 1n", global("f64", 1n)],
  ["a global or a constant expression (funcref), but it is 0", global(func, 0)],
  ['or what refType() returns, but it is "int"', global("int", 0)],
  ['table 0: type must be a reference type, such as refType("func")', (m) => m.addTable({ type: "funcref", min: 1 })],
  ["memory 1: min must be an integer, but it is missing", (module) => module.addMemory({ initial: 1 })],
  ["max must be an integer, but it is Infinity", (module) => module.addMemory({ min: 1, max: Infinity })],
  ['addressType must be "i32" or "i64", but it is 64', (module) => module.addMemory({ min: 1, addressType: 64 })],
  ["elements 0: items[1] must be null, a function", items([null, undefined])],
  ["but it is a JavaScript function", items([() => 1])],
  ["items must be an array, but it is missing", items()],
  ['but it is a handle of kind "memory"', (m, mode) => m.addElements({ type: func, mode, items: [] })],
])("refused at once, with nothing added: %s", (message, add) => {
  const module = new Module();
  const memory = module.addMemory({ min: 1 });
  const before = printModule(module);
  expect(() => add(module, memory)).toThrow(InvariantError);
  expect(() => add(module, memory)).toThrow(message);
  expect(printModule(module)).toBe(before);
});

test.each([
  ["memory 1: its size must be from 0 to 65536", (module) => module.addMemory({ min: 65537 })],
  ["g: a handle holds constant expressions", (module) => Object.assign(global("i32", 0)(module), { init: 16 })],
  ["another module", data({ memory: new Module().addMemory({ min: 1 }) })],
  [
    "another module",
    (module) => {
      const table = new Module().addTable({ type: func, min: 1 });
      module.addElements({ type: func, mode: { table, offset: 0 }, items: [] });
    },
  ],
])("refused by the verifier: %s", (message, add) => {
  const module = new Module();
  add(module, module.addMemory({ min: 1 }));
  expect(() => verifyModule(module)).toThrow(message);
});
