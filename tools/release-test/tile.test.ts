// The benchmark's nests, as clang leaves them, through all the passes of `-O`.
import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import jumpThreading from "@reknit/pass-jump-threading";
import interchange from "@reknit/pass-loop-interchange";
import tile from "@reknit/pass-loop-tile";
import vectorize from "@reknit/pass-loop-vectorize";
import simplify from "@reknit/pass-simplify";
import { expect, test } from "vitest";
import { compileNest, readNests } from "../dist/bench/suites/tile/nests.js";

const wasmtime = await loadEngine("wasmtime");
const passes = [jumpThreading, simplify, interchange, tile, vectorize];

test.each([
  ["product-f32", false, "jammed"],
  ["layout-transpose", false, "inner-lanes"],
  ["signal-forces", false, "outer-lanes"],
  ["stencil-gauss-seidel", false, "skewed"],
  ["triangle-rank-k", false, "ragged-edges"],
  ["triangle-product", true, "jammed"],
  ["statistics-covariance", true, "jammed"],
])("%s (with fixed sizes: %s) is %s, and leaves the same memory", (name, isFixed, code) => {
  const nest = { ...readNests().find((each) => each.name === name), size: 101 };
  const input = compileNest(nest, ["-O3"], isFixed);
  const { bytes, remarks } = optimize(input, { passes, simd: true });
  expect(remarks.filter(({ pass }) => pass === "loop-tile").map((remark) => remark.code)).toContain(code);
  const calls = (isFixed ? [101] : [3, 37, 101]).flatMap((size) => [
    { name: "setup", args: [size, size] },
    { name: "run", args: [1] },
  ]);
  expect(compareBehaviour(wasmtime, input, bytes, calls).kind).toBe("same");
});
