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
const acrossIf = (type) =>
  write(
    type,
    0,
    `${each((at) => read(type, at))} (if ${read("i32", 99)} (then ${write("i32", 98, "(i32.const 1)")}))
    ${`${type}.add `.repeat(15)}`,
  );
const hornerInSteps = `(local $x f64) (local $y f64) (local.set $x ${read("f64", 0)})
  ${each((at) => `(local.set $y (f64.add (f64.const ${at}.5) (f64.mul (local.get $x) (local.get $y))))`)}
  ${write("f64", 1, "(local.get $y)")}`;
const horner = `(local $x f64) (local.set $x ${read("f64", 0)})
  ${write("f64", 1, `${each((at) => `(f64.const ${at}.5) (local.get $x)`)} (f64.const 1) ${"f64.mul f64.add ".repeat(16)}`)}`;
const factors = locals("f64") + each((at) => `(local.set $f64${at} (f64.const ${at}.37))`);
const scale = each((at) => write("f64", at, `(f64.mul ${read("f64", at)} (local.get $f64${at}))`));

/** How deep `run` gets in wasmtime, or in one of V8's tiers, which only a flag can hold it to. */
function depthOf(bytes, tier) {
  if (tier === "wasmtime") {
    const instance = wasmtime.instantiate(bytes);
    let depth = 0;
    for (let step = 1 << 16; step >= 16; step >>= 1) {
      if (instance.call("run", [depth + step]).kind === "returned") depth += step;
    }
    instance.dispose();
    return depth;
  }
  const script = `const module = new WebAssembly.Module(require("node:fs").readFileSync(0));
    const { run, depth } = new WebAssembly.Instance(module).exports;
    try { run(1e9); } catch (error) { if (!(error instanceof RangeError)) throw error; }
    console.log(1e9 - depth.value);`;
  return Number(execFileSync(process.execPath, [tier, "-e", script], { input: bytes }));
}

test.each([
  ["references of the caller's type", rotate("funcref"), rotate("funcref"), "inlined"],
  ["references of another type", rotate("funcref"), rotate("externref"), "recursion-depth"],
  ["locals like the caller's", rotate(...NUMBERS), rotate(...NUMBERS), "inlined"],
  ["locals where the caller has operands", NUMBERS.map(addUp).join(" "), rotate(...NUMBERS), "recursion-depth"],
  [
    "locals where the caller has operands across a branch",
    NUMBERS.map(acrossIf).join(" "),
    rotate(...NUMBERS),
    "recursion-depth",
  ],
  [
    "little, where lowering would nest the caller's polynomial",
    hornerInSteps,
    write("i32", 9, "(local.get 0)"),
    "recursion-depth",
  ],
  ["constants that it uses once", "", factors + scale, "inlined"],
  ["constants that it uses twice", "", factors + scale + scale, "recursion-depth"],
  ["a polynomial in nested form", "", horner, "recursion-depth"],
  ["a call with many unused results", "", `(call $many (local.get 0)) ${each(() => "drop")}`, "recursion-depth"],
])("recursion keeps its depth where a callee has %s", (_, own, other, code) => {
  expectDepthKept("--liftoff-only", { own, other }, code);
});

const fill = (value) => each((at) => `(local.set $i32${at} ${value(at)})`);
const [pure, loaded] = [fill((at) => `(i32.xor (local.get 0) (i32.const ${at + 77}))`), fill((at) => read("i32", at))];
const stores = each((at) => write("i32", at + 1, `(local.get $i32${at})`));
const pause = "(call_indirect (param i32) (local.get 0) (i32.const 1))";
const summed = `(local $sum i32) (local.set $sum ${each((at) => read("i32", at))} ${"i32.add ".repeat(15)})`;

test.each([
  ["loaded values, and so does the caller", loaded, stores, `${loaded} ${pause} ${stores}`, "inlined"],
  ["loaded values, and the caller pure ones", pure, stores, `${loaded} ${pause} ${stores}`, "recursion-depth"],
  [
    "values that it uses twice, and the caller too",
    pure,
    stores + stores,
    `${pure} ${stores} ${pause} ${stores}`,
    "recursion-depth",
  ],
  [
    "a sum whose terms the engine keeps instead",
    "",
    "",
    `${summed} ${pause} ${write("i32", 0, "(local.get $sum)")}`,
    "recursion-depth",
  ],
])("optimized recursion keeps its depth where a callee holds across a call %s", (_, between, after, other, code) => {
  expectDepthKept("--no-liftoff", { own: locals("i32"), other: locals("i32") + other, between, after }, code);
});

const products = each((at) => write("i32", at, `(i32.mul (local.get 0) (i32.const ${2 * at + 77}))`));
const loadedProducts = each((at) => write("i32", at, `(i32.mul ${read("i32", at)} (i32.const ${2 * at + 77}))`));
const masked = (mask) => each((at) => write("v128", 2 * at, `(v128.xor ${read("v128", 2 * at)} ${mask(at)})`));
const looped = (own) => ({ own: `loop ${own}`, after: `(br_if 0 ${read("i32", 999)}) end` });
const holding = (code) => `${locals("i32")} ${loaded} ${code} ${stores}`;
const fewFloats = (
  code,
) => `(local $x f32) (local $y f32) (local.set $x ${read("f32", 0)}) (local.set $y ${read("f32", 1)})
  ${code} ${write("f32", 1, "(local.get $x)")} ${write("f32", 0, "(local.get $y)")}`;
const guarded = (condition) => `${locals("i32")} (if ${condition} (then ${loaded} ${pause} ${stores}))`;
const deep = "recursion-depth";

test.each([
  ["hoists nothing out of a loop", { ...looped(""), other: loadedProducts }, "inlined"],
  ["hoists invariants out of a loop", { ...looped(""), other: products }, deep],
  [
    "hoists vector constants out of a loop",
    { ...looped(masked((at) => read("v128", at))), other: masked((at) => `(v128.const i32x4 ${at} 2 3 4)`) },
    deep,
  ],
  ["shares values across the recursive call", { own: "", other: products, after: products }, deep],
  ["keeps values in registers", { own: "", other: fewFloats("") }, "inlined"],
  [
    "calls its runtime to fill memory",
    { own: "", other: fewFloats(`(memory.fill (i32.const 99) (i32.const 0) ${read("i32", 64)})`) },
    deep,
  ],
  [
    "calls its runtime to grow a table",
    { own: "", other: fewFloats("(drop (table.grow $funcref (ref.null func) (i32.const 0)))") },
    deep,
  ],
])("on wasmtime, recursion keeps its depth where the engine %s", (_, parts, code) => {
  expectDepthKept("wasmtime", parts, code);
});

test.each([
  ["keeps the caller's rare code", { own: guarded(read("i32", 999)), other: holding(pause) }, "inlined"],
  ["drops the caller's dead code", { own: guarded("(i32.eqz (i32.const 1))"), other: holding(pause) }, deep],
  [
    "drops the caller's unused values",
    {
      own: `${locals("i32")} ${loaded} ${pause} ${each((at) => `(drop (i32.clz (local.get $i32${at})))`)}`,
      other: holding(pause),
    },
    deep,
  ],
])("on TurboFan, recursion keeps its depth where the engine %s", (_, parts, code) => {
  expectDepthKept("--no-liftoff", parts, code);
});

test("recursion keeps its depth where the caller's types take turns in the same slots", () => {
  const types = ["i32", "i64", "funcref", "externref"];
  const fetch = (type) => each((at) => `(local.set $${type}${at} ${read(type, at)})`);
  const put = (type) => each((at) => write(type, at, `(local.get $${type}${at})`));
  const own = types.map(locals).join(" ") + types.map((type) => fetch(type) + pause + put(type)).join(" ");
  const other = locals("i32") + locals("i64") + fetch("i32") + fetch("i64") + pause + put("i32") + put("i64");
  expectDepthKept("--no-liftoff", { own, other }, deep);
});

/** `own` runs before the call that may be inlined, `between` after it, and `after` once the recursion returns. */
function expectDepthKept(tier, { own, other, between = "", after = "" }, code) {
  // It recurs through an exported table, since a copy of itself would halve its frames and hide their growth.
  const input = wasmtime.wat2wasm(`(module (memory 1)
    (table (export "table") funcref (elem $run $idle)) (table $funcref 128 funcref) (table $externref 128 externref)
    (global $depth (export "depth") (mut i32) (i32.const 0))
    (func $run (export "run") (param i32) ${own}
      (global.set $depth (local.get 0)) (if (i32.eqz (local.get 0)) (then return)) (call $turn (local.get 0)) ${between}
      (call_indirect (param i32) (i32.sub (local.get 0) (i32.const 1)) (i32.const 0)) ${after})
    (func $turn (param i32) ${other})
    (func $idle (param i32))
    (func $many (param i32) (result ${each(() => "i64")}) ${bulk(200)} ${each(() => "(i64.const 1)")}))`);
  const { bytes, remarks } = optimize(input, { passes: [inline], profile: profileOf(input, 1000), maxGrowth: 1000 });
  expect(depthOf(bytes, tier)).toBeGreaterThan(0.75 * depthOf(input, tier));
  expect(remarks).toContainEqual(expect.objectContaining({ code, functionIndex: 0 }));
}
