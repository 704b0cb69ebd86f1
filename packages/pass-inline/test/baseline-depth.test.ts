import { execFileSync } from "node:child_process";
import { optimize } from "@reknit/driver";
import inline from "@reknit/pass-inline";
import { expect, test } from "vitest";
import { bulk, profileOf, wasmtime } from "./support.js";

const each = (text) => Array.from({ length: 16 }, (_, at) => text(at)).join(" ");
const NUMBERS = ["i32", "i64", "f32", "f64"];
const read = (type, at) => `(${type.endsWith("ref") ? `table.get $${type}` : `${type}.load`} (i32.const ${8 * at}))`;
const write = (type, at, value) =>
  `(${type.endsWith("ref") ? `table.set $${type}` : `${type}.store`} (i32.const ${8 * at}) ${value})`;
const locals = (type) => each((at) => `(local $${type}${at} ${type})`);
const moves = (type) =>
  each((at) => `(local.set $${type}${at} ${read(type, at)})`) +
  each((at) => write(type, (at + 1) % 16, `(local.get $${type}${at})`));
const rotate = (...types) => types.map(locals).join(" ") + types.map(moves).join(" ");
const addUp = (type) => write(type, 0, `${each((at) => read(type, at))} ${`${type}.add `.repeat(15)}`);
const horner = `(local $x f64) (local.set $x ${read("f64", 0)})
  ${write("f64", 1, `${each((at) => `(f64.const ${at}.5) (local.get $x)`)} (f64.const 1) ${"f64.mul f64.add ".repeat(16)}`)}`;

/** How deep `run` gets in V8's baseline tier, which only a flag can hold it to. */
function depthOf(bytes) {
  const script = `const module = new WebAssembly.Module(require("node:fs").readFileSync(0));
    const { run, depth } = new WebAssembly.Instance(module).exports;
    try { run(1e9); } catch (error) { if (!(error instanceof RangeError)) throw error; }
    console.log(1e9 - depth.value);`;
  return Number(execFileSync(process.execPath, ["--liftoff-only", "-e", script], { input: bytes }));
}

test.each([
  ["references of the caller's type", rotate("funcref"), rotate("funcref"), "inlined"],
  ["references of another type", rotate("funcref"), rotate("externref"), "recursion-depth"],
  ["locals like the caller's", rotate(...NUMBERS), rotate(...NUMBERS), "inlined"],
  ["locals where the caller has operands", NUMBERS.map(addUp).join(" "), rotate(...NUMBERS), "recursion-depth"],
  ["a polynomial in nested form", "", horner, "recursion-depth"],
  ["a call with many unused results", "", `(call $many (local.get 0)) ${each(() => "drop")}`, "recursion-depth"],
])("recursion keeps its depth where a callee has %s", (_, own, other, code) => {
  // It recurs through an exported table, since a copy of itself would halve its frames and hide their growth.
  const input = wasmtime.wat2wasm(`(module (memory 1)
    (table (export "table") funcref (elem $run)) (table $funcref 128 funcref) (table $externref 128 externref)
    (global $depth (export "depth") (mut i32) (i32.const 0))
    (func $run (export "run") (param i32) ${own}
      (global.set $depth (local.get 0)) (br_if 0 (i32.eqz (local.get 0))) (call $turn (local.get 0))
      (call_indirect (param i32) (i32.sub (local.get 0) (i32.const 1)) (i32.const 0)))
    (func $turn (param i32) ${other})
    (func $many (param i32) (result ${each(() => "i64")}) ${bulk(200)} ${each(() => "(i64.const 1)")}))`);
  const { bytes, remarks } = optimize(input, { passes: [inline], profile: profileOf(input, 1000), maxGrowth: 1000 });
  expect(depthOf(bytes)).toBeGreaterThan(0.75 * depthOf(input));
  expect(remarks).toContainEqual(expect.objectContaining({ code, functionIndex: 0 }));
});
