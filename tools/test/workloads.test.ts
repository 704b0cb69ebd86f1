import { expect, test } from "vitest";
import { runWorkload, workloadNamed } from "../dist/workloads/index.js";

// The tests of real modules run the others.
const names = [
  "QuickJS",
  "Lua",
  "tree-sitter",
  "Oniguruma",
  "dprint-markdown",
  "zstd",
  "Draco",
  "resvg",
  "ZXing",
  "Photon",
  "TensorFlow.js",
  "blake3",
];

test.each(names)("%s gives the same output on each run, and other output for its training input", async (name) => {
  const workload = workloadNamed(name);
  const { run } = await workload.start(workload.original());
  const output = await run();
  expect(output.length).toBeGreaterThan(1000);
  expect(Buffer.compare(await run(), output)).toBe(0);
  expect(Buffer.compare(await runWorkload(workload, workload.original(), "training"), output)).not.toBe(0);
});
