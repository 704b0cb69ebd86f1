import { loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { replaceSection } from "../dist/bench/document.js";
import { costOfProcesses } from "../dist/bench/processes.js";
import { timeWorkload } from "../dist/bench/published.js";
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

test("a workload is timed on each module, unless one gives other output", async () => {
  const echo = { name: "echo", start: async (bytes) => ({ run: async () => bytes }) };
  const [one, two] = [Uint8Array.of(1), Uint8Array.of(2)];
  expect(await timeWorkload(echo, [one, one], one, 1)).toEqual([expect.any(Number), expect.any(Number)]);
  await expect(timeWorkload(echo, [one, two], one, 1)).rejects.toThrow("echo gives different output");
});

test("a process is measured beside its input, unless it fails", () => {
  const read = (file) => ({ read: [process.execPath, "-e", `fs.readFileSync("${file}")`] });
  expect(costOfProcesses(Uint8Array.of(1), read("in.wasm"), 1).read.peakMegabytes).toBeGreaterThan(1);
  expect(() => costOfProcesses(Uint8Array.of(1), read("absent"), 1)).toThrow("failed");
});
