import { loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { replaceSection } from "../dist/bench/document.js";
import { timeExport } from "../dist/bench/timing.js";

const wasmtime = await loadEngine("wasmtime");
const moduleWith = (code) =>
  wasmtime.wat2wasm(`(module (memory (export "m") 1) (func (export "f") (result i32) ${code}))`);

test("a suite rewrites its own section and no other", () => {
  const both = replaceSection(replaceSection("# Title\n", "a", "old"), "b", "other");
  expect(replaceSection(both, "a", "new $&")).toBe(both.replace("old", () => "new $&"));
});

test("modules that agree are timed", async () => {
  const modules = { a: moduleWith("i32.const 2"), b: moduleWith("(i32.add (i32.const 1) (i32.const 1))") };
  expect(await timeExport(modules, { name: "f" })).toEqual({ a: expect.any(Number), b: expect.any(Number) });
});

test.each([
  ["i32.const 3", "different results"],
  ["(i32.store (i32.const 0) (i32.const 1)) i32.const 2", "different memory"],
  ["unreachable", "f of b trapped"],
])("a module that does %s gets no time", async (code, message) => {
  await expect(timeExport({ a: moduleWith("i32.const 2"), b: moduleWith(code) }, { name: "f" })).rejects.toThrow(
    message,
  );
});
