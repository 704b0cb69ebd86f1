import { optimize } from "@reknit/driver";
import { compareBehaviour } from "@reknit/engines";
import { expect, test } from "vitest";
import { engines, run } from "./support.js";

const range = (count) => Array.from({ length: count }, (_, k) => k);

test.each([
  ["all differ", (k) => k],
  ["two neighbours are equal", (k) => (k === 11 ? 10 : k)],
  ["three neighbours and the last two are equal", (k) => (k > 3 && k < 6 ? 3 : Math.min(k, 28))],
])("a ladder whose values %s comes out no larger", (_, valueAt) => {
  const arms = range(30).map(
    (k) => `local.get 0 i32.const ${3 * k} i32.lt_u if (result i64) i64.const ${900 + valueAt(k)} else`,
  );
  const input = engines.exnref.wat2wasm(
    `(module (func (export "f") (param i32) (result i64) ${arms.join(" ")} i64.const 7 ${"end ".repeat(30)}))`,
  );
  const { bytes } = optimize(input, { passes: [], rewriteAll: true });
  expect(bytes.length).toBeLessThanOrEqual(input.length);
  const calls = range(32).map((k) => ({ name: "f", args: [3 * k - 1] }));
  expect(compareBehaviour(engines.exnref, input, bytes, calls).kind).toBe("same");
});

test.each([65_520, 65_521, 140_000])("a table of %i entries runs on V8 too", (count) => {
  const cases = [...range(count).map((k) => k % 3), 3];
  const text = `func $run(%i: i32) -> i32 {
    br_table [${cases.join(", ")}], %i, done(10), done(%i), other, done(-1)
  other:
    return 30
  done(%result: i32):
    return %result
  }`;
  const indices = [0, 1, 2, 65_519, 65_520, 65_521, 131_040, count - 1, count, -1];
  const expected = indices.map((k) => (k < 0 || k >= count ? -1 : [10, k, 30][k % 3]));
  expect(run(text, indices)).toEqual(expected.map((value) => `returned i32:${value}`));
});
