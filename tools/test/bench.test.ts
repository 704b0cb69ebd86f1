import { dirname } from "node:path";
import { loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { replaceSection } from "../dist/bench/document.js";
import { change, costTable, speedUp } from "../dist/bench/figures.js";
import { costOfProcesses } from "../dist/bench/processes.js";
import { newestNode, timeOnNode, timeWorkload } from "../dist/bench/published.js";
import { medianRatios, timeExport } from "../dist/bench/timing.js";
import { workloadNamed } from "../dist/workloads/index.js";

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
  const [input, other] = [Uint8Array.of(1), Uint8Array.of(2)];
  expect(Object.keys(await timeWorkload(echo, { input, same: input }, 1))).toEqual(["input", "same"]);
  await expect(timeWorkload(echo, { input, other }, 1)).rejects.toThrow("echo gives different output as other");
});

test("a workload whose output goes wrong only in a later run gets no time", async () => {
  const counting = {
    name: "counting",
    async start([step]) {
      let runs = 0;
      return { run: async () => Uint8Array.of(step * runs++) };
    },
  };
  const modules = { input: Uint8Array.of(0), drifting: Uint8Array.of(1) };
  await expect(timeWorkload(counting, modules, 1)).rejects.toThrow("different output as drifting");
});

test("a workload is timed in a process of its own", () => {
  const workload = workloadNamed("blake3");
  const input = workload.original();
  expect(timeOnNode(workload, { input, same: input }, 1)).toEqual({ input: 1, same: expect.any(Number) });
  expect(() => timeOnNode(workload, { input, cut: input.subarray(0, 100) }, 1)).toThrow("CompileError");
});

test("a Node that is missing, or no newer than this one, is refused", () => {
  expect(() => newestNode({ NEWEST_NODE: "absent-node" })).toThrow("cannot run absent-node");
  expect(() => newestNode({ NEWEST_NODE: process.execPath })).toThrow("needs a Node newer than");
  expect(() => newestNode({ PATH: dirname(process.execPath) })).toThrow("needs a Node newer than");
});

test("one disturbed round does not move a ratio", () => {
  expect(medianRatios({ input: [10, 20, 10], output: [5, 10, 90] })).toEqual({ input: 1, output: 0.5 });
});

test("a table's worst speed-up is its least, and its worst growth is its greatest", () => {
  const columns = [speedUp, change].map((show) => ({ heading: "", cost: (row) => row, show }));
  expect(costTable([0.125, 2], { Name: String }, columns).split("\n").slice(-2)).toEqual([
    "| **Geometric mean** | **2.00x** | **-50.0%** |",
    "| **Worst** | **0.50x** | **+100.0%** |",
  ]);
});

test("a process is measured beside its input, unless it fails", () => {
  const read = (file) => ({ read: [process.execPath, "-e", `fs.readFileSync("${file}")`] });
  expect(costOfProcesses(Uint8Array.of(1), read("in.wasm"), 1).read.peakMegabytes).toBeGreaterThan(1);
  expect(() => costOfProcesses(Uint8Array.of(1), read("absent"), 1)).toThrow("failed");
});
