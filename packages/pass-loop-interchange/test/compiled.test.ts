import { readFileSync } from "node:fs";
import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import interchange from "@reknit/pass-loop-interchange";
import { describe, expect, test } from "vitest";
import { check, compileAssemblyScript, only, textOf } from "./harness.js";

const compiledAt = (level) => textOf(readFileSync(new URL(`compiled/${level}.wasm`, import.meta.url)));

describe.each(["O0", "O1", "O2", "Os", "simd"])("from clang at %s", (level) => {
  const module = compiledAt(level);
  const names = ["update", "running", "means", "triangle", "total", "mirrored", "product"];
  test.each(names)("%s", async (name) => {
    const { codes, guards } = await check({ rir: only(module, name), fill: "f32" });
    expect(guards.fast).toBe(true);
    if (level === "O0") expect(codes).toContain("variables-promoted");
    if (level === "O2" && name === "triangle") expect(codes).toContain("rerolled");
  });
});

describe.each(["O1", "O2", "Os"])("from clang's scalar optimizer at %s", (level) => {
  test.each(["reloaded", "pooled"])("%s", async (name) => {
    expect((await check({ rir: only(compiledAt(level), name), fill: "f32" })).guards.fast).toBe(true);
  });
});

const SAFE = `
const typed = new Float32Array(900), list = new Array<i32>(600);
export function add(rows: i32, cols: i32): void {
  for (let j = 0; j < cols; j++) for (let i = 0; i < rows; i++) typed[i * cols + j] += <f32>(i - j);
}
export function fill(rows: i32, cols: i32): i32 {
  for (let j = 0; j < cols; j++) for (let i = 0; i < rows; i++) list[i * cols + j] = i ^ j;
  return list.length;
}`;

test.each(["stub", "incremental"])("AssemblyScript's arrays, with the %s runtime", async (runtime) => {
  const input = await compileAssemblyScript(SAFE, { runtime, debug: false, optimizeLevel: 3 });
  const { bytes, remarks } = optimize(input, { passes: [interchange] });
  const count = (code) => remarks.filter((remark) => remark.code === code).length;
  expect([count("interchanged"), count("checks-in-guard"), count("detours-in-guard")]).toEqual([2, 2, 1]);
  expect(count("stores-sunk")).toBe(runtime === "stub" ? 0 : 2);
  // The list grows in the second call, and the typed array traps in the last.
  const sizes = [
    [20, 30],
    [25, 30],
    [0, 4],
    [31, 30],
  ];
  const calls = ["fill", "add"].flatMap((name) => sizes.map((args) => ({ name, args })));
  expect(compareBehaviour(await loadEngine("wasmtime"), input, bytes, calls).kind).toBe("same");
});
