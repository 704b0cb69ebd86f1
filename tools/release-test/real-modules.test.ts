import { optimize } from "@reknit/driver";
import chr from "@reknit/pass-chr";
import reroll from "@reknit/pass-loop-reroll";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import { describe, expect, test } from "vitest";
import { codeSize } from "../dist/bench/figures.js";
import { runWorkload, workloadNamed } from "../dist/workloads/index.js";

// esbuild has 14 MB of code.
const TIMEOUT = 600_000;

const codecs = ["jpeg encoder", "jpeg decoder", "webp encoder", "webp SIMD encoder", "webp decoder", "brotli-wasm"];

describe.each(["sql.js", ...codecs, "esbuild-wasm"].map(workloadNamed))("$name", (workload) => {
  const original = workload.original();
  let output: Promise<Uint8Array>;

  async function expectSameOutput(bytes) {
    output ??= runWorkload(workload, original);
    const expected = await output;
    expect(expected.length).toBeGreaterThan(50_000);
    expect(Buffer.compare(bytes, original)).not.toBe(0);
    expect(Buffer.compare(await runWorkload(workload, bytes), expected)).toBe(0);
  }

  test("does the same work with every function rewritten", { timeout: TIMEOUT }, async () => {
    const { bytes, copied, rewritten, functionCount } = optimize(original, { passes: [], rewriteAll: true });
    expect([copied, rewritten.length]).toEqual([[], functionCount]);
    await expectSameOutput(bytes);
  });

  test("does the same work rerolled, and no function grows", { timeout: TIMEOUT }, async () => {
    // Searching all of esbuild takes minutes, so a sample of its functions stands in.
    const [pass, stride] = [reroll(), workload.name === "esbuild-wasm" ? 50 : 1];
    let seen = 0;
    const { bytes } = optimize(original, { passes: [{ ...pass, mayChange: () => seen++ % stride === 0 }] });
    const [before, after] = [original, bytes].map((wasm) =>
      readModule(wasm).functions.map(({ body }) => body?.bytes.length ?? 0),
    );
    expect(after.filter((size, index) => size > before[index])).toEqual([]);
    expect(codeSize(bytes) / codeSize(original)).toBeLessThan(/encoder|brotli/.test(workload.name) ? 0.97 : 1);
    await expectSameOutput(bytes);
  });

  test("does the same work with every function renumbered", { timeout: TIMEOUT }, async () => {
    const module = readModule(original);
    // The package's JavaScript can supply only what it knows, so an import is asked for twice.
    const { type, import: name } = module.functions[0];
    module.addFunction({ type, import: name });
    await expectSameOutput(wasmTarget().emit(module));
  });
});

test("a workload runs the bytes that it is given, and shows their exports", async () => {
  const workload = workloadNamed("sql.js");
  const module = readModule(workload.original());
  module.addExport("added", module.memories[0]);
  const session = await workload.start(wasmTarget().emit(module));
  expect(session.exports.added).toBeInstanceOf(WebAssembly.Memory);
});

test("a large module full of checks is guarded without a profile, as far as the budget goes", async () => {
  const workload = workloadNamed("brotli-wasm");
  const input = workload.original();
  const { bytes, remarks } = optimize(input, { passes: [chr], maxGrowth: 3 });
  expect(bytes.length).toBeLessThanOrEqual(1.03 * input.length);
  expect(remarks.map(({ code }) => code)).toEqual(expect.arrayContaining(["guarded-checks", "growth-budget"]));
  expect(await runWorkload(workload, bytes)).toEqual(await runWorkload(workload, input));
});
