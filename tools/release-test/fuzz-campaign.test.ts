import { spawnSync } from "node:child_process";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { fromRoot, project } from "../../packages/reknit/test/command-line.ts";

test("the full campaign gives published modules and compilers their shares", () => {
  const { folder, read } = project();
  const flags = ["--seed", "1", "--cases", "30", "--threads", "1", "--out", folder];
  const { status, stderr } = spawnSync(process.execPath, [
    fromRoot("tools/dist/fuzzing/main.js"),
    "campaign",
    ...flags,
  ]);
  expect(status, `${stderr}`).toBe(0);
  const { cases, generators, wasInterrupted } = JSON.parse(read("summary.json"));
  expect([cases, generators.modules, wasInterrupted]).toEqual([30, 3, false]);
  expect(Object.keys(generators).filter((name) => name.startsWith("modules/"))).toHaveLength(1);
  for (const compiler of ["c", "rust", "assemblyscript", "go", "csmith"]) {
    const { functions } = readModule(read(`compiled/corpus/${compiler}/0.wasm`));
    const sizes = functions.map(({ body }) => body?.bytes.length ?? 0).filter((size) => size > 16);
    expect(sizes.length, compiler).toBeGreaterThan(0);
    // Go's library alone has over a thousand.
    expect(sizes.length, compiler).toBeLessThan(100);
  }
});
