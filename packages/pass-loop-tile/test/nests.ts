// Nests over square matrices of floats, written as a compiler would: each loop is tested before it starts, and at the bottom.
import { loadEngine } from "@reknit/engines";
import { testPass } from "@reknit/fuzz";
import { printModule } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";

export const wasmtime = await loadEngine("wasmtime");
export const [A, B, C, END] = [4096, 20480, 36864, 65536];

/** From a number, the name of a local, or code. */
const value = (of) => (typeof of === "number" ? `(i32.const ${of})` : of.startsWith("(") ? of : `(local.get $${of})`);
export const plus = (a, b) => `(i32.add ${value(a)} ${value(b)})`;

export const loop = (
  index,
  from,
  to,
  ...body
) => `(if (i32.lt_s (local.tee $${index} ${value(from)}) ${value(to)}) (then (loop
  ${body.join("\n")}
  (br_if 0 (i32.lt_s (local.tee $${index} ${plus(index, 1)}) ${value(to)})))))`;

export const address = (matrix, row, column) =>
  `(i32.add (local.get $${matrix}) (i32.shl ${plus(`(i32.mul ${value(row)} (local.get $n))`, column)} (i32.const 2)))`;
export const get = (...cell) => `(f32.load ${address(...cell)})`;
export const set = (matrix, row, column, to) => `(f32.store ${address(matrix, row, column)} ${to})`;
export const add = (a, b) => `(f32.add ${a} ${b})`;
export const mul = (a, b) => `(f32.mul ${a} ${b})`;
export const SUM = "(local.get $sum)";
export const sumOf = (index, from, to, term) =>
  `(local.set $sum (f32.const 0)) ${loop(index, from, to, `(local.set $sum ${add(SUM, term)})`)}`;

export const binaryOf = (nest, memory = "1") =>
  wasmtime.wat2wasm(`(module (memory (export "m") ${memory})
    (func (export "run") (param $a i32) (param $b i32) (param $c i32) (param $n i32)
      (local $i i32) (local $j i32) (local $k i32) (local $total i32) (local $sum f32) (local $most f32) (local $wide f64) ${nest}))`);

/** Compares each call before and after, on the interpreter and wasmtime. A number is a size, with the matrices apart. */
export async function run(pass, nest, sizes, { memory, ...more } = {}) {
  const calls = sizes.map((size) => ({ name: "run", args: Array.isArray(size) ? size : [A, B, C, size] }));
  const rir = printModule(readModule(binaryOf(nest, memory)));
  const result = await testPass(pass, {
    rir,
    calls,
    fill: "f32",
    simd: true,
    checks: ["wasmtime"],
    fuel: 2e6,
    ...more,
  });
  return { ...result, codes: result.remarks.map(({ code }) => code) };
}
