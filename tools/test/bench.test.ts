import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { replaceSection } from "../dist/bench/document.js";
import { change, costTable, speedUp } from "../dist/bench/figures.js";
import { costOfProcesses } from "../dist/bench/processes.js";
import { programsIn } from "../dist/bench/programs/compile.js";
import { timeBuilds, timeBuildsOnV8 } from "../dist/bench/programs/measure.js";
import { newestNode, timeOnNode, timeWorkload } from "../dist/bench/published.js";
import { summarizeIdioms } from "../dist/bench/suites/interchange/idioms.js";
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

const programWith = ({ run = "i32.const 1", checksum = "i32.const 2" }) =>
  wasmtime.wat2wasm(`(module (memory (export "memory") 1) (func (export "setup"))
    (func (export "run") (result i32) ${run}) (func (export "checksum") (result i32) ${checksum}))`);

test.each([
  ["wasmtime", (builds) => timeBuilds("wasmtime", builds, 1)],
  ["V8", async (builds) => timeBuildsOnV8(builds, 1)],
])("on %s, a peer may lay out memory differently, and nothing else may differ", async (_, time) => {
  const [input, stray] = [{}, { run: "(i32.store (i32.const 0) (i32.const 1)) i32.const 1" }].map(programWith);
  expect(Object.keys(await time({ input, reknit: input, peer: stray }))).toEqual(["reknit", "peer"]);
  await expect(time({ input, reknit: stray, peer: input })).rejects.toThrow("input and reknit leave different memory");
  const peer = programWith({ checksum: "i32.const 3" });
  await expect(time({ input, reknit: input, peer })).rejects.toThrow("different results for checksum");
});

test("a gain counts only where the swap in the source pays", () => {
  const costs = [
    { reknit: 0.5, peer: 0.25 },
    { reknit: 2, peer: 0.5 },
    { reknit: 0.125, peer: 1 },
  ];
  const rows = costs.map((cost) => ({ program: { language: "C" }, wasmtime: cost, V8: cost }));
  expect(summarizeIdioms(rows)).toContain("| C | wasmtime | 1 of 2 | 2.00x | 2.00x | 0.50x |");
});

test.each([
  ["interchange/idioms", ["AssemblyScript", "C", "C++", "Go", "Rust"]],
  ["vectorize/loops", ["AssemblyScript", "C", "Rust"]],
])("the programs in %s have distinct names and known languages", (folder, languages) => {
  const programs = programsIn(fileURLToPath(new URL(`../src/bench/suites/${folder}`, import.meta.url)));
  expect([...new Set(programs.map(({ language }) => language))].sort()).toEqual(languages);
  const builds = new Set(programs.map(({ name, level }) => `${name}.${level}`));
  expect(builds.size).toBe(programs.length);
});
