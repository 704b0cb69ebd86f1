import { readFileSync } from "node:fs";
import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import reroll from "@reknit/pass-loop-reroll";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { codeSize } from "../dist/bench/figures.js";
import { exportedBodies } from "../dist/bench/suites/reroll/sizes.js";
import { runWorkload, workloadNamed } from "../dist/workloads/index.js";

const [input, ideal] = ["unrolled", "ideal"].map((name) =>
  readFileSync(new URL(`reroll/${name}.wasm`, import.meta.url)),
);
const { bytes } = optimize(input, { passes: [reroll] });

test("compiled kernels lose most of what unrolling added", () => {
  const takenBack = (output) => (codeSize(input) - codeSize(output)) / (codeSize(input) - codeSize(ideal));
  // Their memory has no maximum, so some first copies stay in front of their loops.
  expect(takenBack(bytes)).toBeGreaterThan(0.85);
  expect(takenBack(optimize(input, { passes: [reroll], lastPageUnused: true }).bytes)).toBeGreaterThan(0.9);
});

test("compiled kernels behave the same, on arrays that overlap or run off the memory", async () => {
  const end = Number(readModule(input).memories[0].min) * 65536;
  const layouts = [
    [0, 8192, 16384],
    [4, 0, 2],
    [end - 22, 0, 64],
    [0, end - 13, 64],
    [0, 64, -8],
  ];
  // These leave varied words behind.
  const stir = [
    { name: "count_up", args: [0, 0, 0, 9000] },
    { name: "fixed_count", args: [8192, 0, 0, 0x3d4d51cb] },
    { name: "fixed_count", args: [0, 8192, 0, 77] },
  ];
  const calls = [...exportedBodies(input).keys()].flatMap((name) => [
    ...stir,
    ...layouts.flatMap((pointers) => [0, 1, 2, 7, 29].map((count) => ({ name, args: [...pointers, count] }))),
  ]);
  const { kind, outcomes } = compareBehaviour(await loadEngine("wasmtime"), input, bytes, calls);
  expect(kind).toBe("same");
  expect(new Set(outcomes.map((outcome) => outcome.kind))).toEqual(new Set(["returned", "trapped"]));
});

test("a function that can recur keeps its cheap loops when the dear ones would enlarge its frame", async () => {
  const encoder = workloadNamed("jpeg encoder");
  const original = encoder.original();
  const { bytes } = optimize(original, { passes: [reroll], only: ["197"] });
  expect(original.length - bytes.length).toBeGreaterThan(25_000);
  expect(await runWorkload(encoder, bytes)).toEqual(await runWorkload(encoder, original));
});
