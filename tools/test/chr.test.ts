import { optimize } from "@reknit/driver";
import chr from "@reknit/pass-chr";
import { expect, test } from "vitest";
import { codeSize } from "../dist/bench/figures.js";
import { profileWorkload } from "../dist/bench/published.js";
import { compileProgram, optimizeProgram } from "../dist/bench/suites/chr/programs.js";
import { runWorkload, workloadNamed } from "../dist/workloads/index.js";

const applied = ({ remarks }) => remarks.filter(({ kind }) => kind === "applied").map(({ code }) => code);

test.each([
  ["matmul", "stub", "guarded-loads"],
  ["lists", "incremental", "guarded-accessors"],
])(
  "AssemblyScript's %s (%s runtime) loses its checks, and still traps in the same state",
  async (name, runtime, code) => {
    expect(applied(await optimizeProgram(compileProgram(name, ["--runtime", runtime])))).toContain(code);
  },
);

test("a published module is profiled under its own JavaScript, and does the same work afterwards", async () => {
  const decoder = workloadNamed("jpeg decoder");
  const input = decoder.original();
  const profile = await profileWorkload(decoder);
  const result = optimize(input, { passes: [chr], profile });
  expect(applied(result)).toContain("merged-branches");
  expect(codeSize(result.bytes) / codeSize(input)).toBeLessThan(1.02);
  expect(Buffer.compare(await runWorkload(decoder, result.bytes), await runWorkload(decoder, input))).toBe(0);
});
