import { optimize } from "@reknit/driver";
import { compareBehaviour } from "@reknit/engines";
import { fuzzPass, generators } from "@reknit/fuzz";
import { tile as cut, defineLoopPass, pathsOf, vectorize as toLanes, unrollAndJam } from "@reknit/loops";
import interchange from "@reknit/pass-loop-interchange";
import tile from "@reknit/pass-loop-tile";
import vectorize from "@reknit/pass-loop-vectorize";
import { describe, expect, test } from "vitest";
import { A, add, address, B, binaryOf, C, END, get, loop, mul, plus, run, SUM, set, sumOf, wasmtime } from "./nests.js";

const square = (...body) => loop("i", 0, "n", loop("j", 0, "n", ...body));
const dot = (row, to = "n") => sumOf("k", 0, to, mul(get("a", "i", "k"), get("b", ...row)));

const PRODUCT = square(dot(["k", "j"]), set("c", "i", "j", SUM));
// Its sums cannot wait in the narrower results.
const FILTER = loop(
  "i",
  0,
  "n",
  sumOf("k", 0, "n", mul(get("a", 0, plus("i", "k")), get("b", 0, "k"))),
  `(i32.store16 (i32.add (local.get $c) (i32.shl (local.get $i) (i32.const 1))) (i32.trunc_sat_f32_s ${SUM}))`,
);
const TRIANGLE = loop("i", 0, "n", loop("j", 0, plus("i", 1), dot(["j", "k"]), set("c", "i", "j", SUM)));
const TRANSPOSE = square(set("c", "j", "i", get("a", "i", "j")));
const inside = (...body) => loop("i", 1, "n", loop("j", 1, plus("n", -1), ...body));
const relaxed = (...cell) =>
  inside(set("c", "i", "j", mul(add(get("c", "i", plus("j", -1)), get("c", ...cell)), "(f32.const 0.4)")));

const BOTH_WAYS = { fast: true, fallback: true };
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
/** Leaves alone the inner loops that are offered once the whole nest has been refused. */
const scheduled = (depth, make) =>
  defineLoopPass({
    ...{ name: "own", apiVersion: 1, description: "" },
    runNest: ({ dimensions }, { schedule }) =>
      dimensions.length === depth ? make(schedule, ...dimensions) : undefined,
  });

describe("by the cost model", () => {
  test.each([
    ["a matrix product", PRODUCT, ["jammed", "tiled"]],
    ["a filter", FILTER, ["jammed", "outer-lanes"]],
    ["a triangle", TRIANGLE, ["jammed", "ragged-edges"]],
    ["a transpose", TRANSPOSE, ["jammed"]],
    ["a recurrence on both indices", relaxed(plus("i", -1), plus("j", 1)), ["jammed", "skewed"]],
  ])("%s is blocked, and keeps its bits", async (_, nest, expected) => {
    const { codes, guards } = await run(tile(), nest, [2, 37]);
    expect(codes).toEqual(expect.arrayContaining(expected));
    expect(guards).toEqual(BOTH_WAYS);
  });

  test("a row's odd last element does not get a guard that only odd sizes pass", () => {
    const scaled = (at, by) => set("c", 0, at, mul(get("a", 0, at), `(f32.const ${by})`));
    const last = `(if (i32.and (local.get $n) (i32.const 1)) (then ${scaled(plus("n", -1), 3)}))`;
    const nest = loop("i", 0, "n", loop("j", 0, "(i32.and (local.get $n) (i32.const -2))", scaled("j", 2)), last);
    const { remarks } = optimize(binaryOf(nest), { passes: [tile, vectorize], simd: true });
    expect(remarks.map(({ code }) => code)).toEqual(expect.arrayContaining(["dependence", "vectorized"]));
  });

  test("a product is blocked without SIMD too", async () => {
    const { codes, guards } = await run(tile(), PRODUCT, [23], { simd: false });
    expect([codes.includes("jammed"), codes.some((code) => code.endsWith("-lanes")), guards.fast]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test("plain work on rows is left to the vectorizer", () => {
    const input = binaryOf(square(set("c", "i", "j", add(get("a", "i", "j"), get("b", "i", "j")))));
    const { remarks } = optimize(input, { passes: [interchange, tile, vectorize], simd: true });
    expect(remarks.filter(({ kind }) => kind === "applied").map(({ pass }) => pass)).toContain("loop-vectorize");
    expect(remarks.filter(({ pass }) => pass === "loop-tile").map(({ code }) => code)).toEqual(["not-profitable"]);
  });

  test("the three loop passes make one version of a nest", () => {
    const input = binaryOf(PRODUCT);
    const [alone, together] = [[tile], [interchange, tile, vectorize]].map((passes) =>
      optimize(input, { passes, simd: true }),
    );
    expect(together.bytes.length).toBeLessThan(1.3 * alone.bytes.length);
    expect(together.remarks.map(({ code }) => code)).toContain("jammed");
    expect(compareBehaviour(wasmtime, input, together.bytes, [{ name: "run", args: [A, B, C, 30] }]).kind).toBe("same");
  });

  test("nothing is blocked for size", () => {
    const { remarks } = optimize(binaryOf(PRODUCT), { passes: [tile], goal: "size", simd: true });
    expect(remarks.filter(({ kind }) => kind === "applied")).toEqual([]);
  });
});

describe("edges", () => {
  test.each([
    ["product", PRODUCT],
    ["triangle", TRIANGLE],
    ["transpose", TRANSPOSE],
  ])("a %s in tiles has every remainder", async (_, nest) => {
    const { codes, guards } = await run(tile({ force: true, tile: 4 }), nest, range(0, 17));
    expect([codes.includes("tiled"), guards.fast]).toEqual([true, true]);
  });

  test("a result that overlaps an operand is computed in the original order", async () => {
    const { guards } = await run(
      tile(),
      PRODUCT,
      [A, A + 4, B + 400].map((c) => [A, B, c, 20]),
    );
    expect(guards).toEqual({ fast: false, fallback: true });
  });

  test("a trap part-way through a block leaves the same memory", async () => {
    const { outcomes } = await run(
      tile(),
      PRODUCT,
      [0, 4, 100].map((beyond) => [A, B, END - 4 * 20 * 20 + beyond, 20]),
    );
    expect(outcomes.map(({ kind }) => kind)).toEqual(["returned", "trapped", "trapped"]);
  });
});

test("a sum in lanes keeps its remainder, beside a sum with lanes from the loop around both", () => {
  const half = plus("(i32.shr_u (local.get $i) (i32.const 1))", 1);
  const count = loop("j", 0, half, `(local.set $total ${plus("total", `(i32.load ${address("a", "i", "j")})`)})`);
  const rows = loop("i", 0, "n", dot([0, "k"]), set("c", 0, "i", SUM), count);
  const input = binaryOf(`${rows} (i32.store (i32.const 0) (local.get $total))`);
  const { bytes, remarks } = optimize(input, { passes: [tile, vectorize], simd: true });
  expect(remarks.map(({ code }) => code)).toEqual(expect.arrayContaining(["outer-lanes", "vectorized"]));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const words = new Int32Array(exports.m.buffer).fill(1);
  exports.run(A, B, C, 60);
  expect(words[0]).toBe(930);
});

describe("with interchange and the vectorizer", () => {
  /** Gives the codes of what was applied. The function first fills its matrices with small numbers. */
  function throughAll(nest, args = [A, B, C, 28], order = interchange()) {
    const input = binaryOf(
      `${loop("i", 0, 15000, set("a", 0, "i", "(f32.div (f32.convert_i32_s (i32.or (i32.and (local.get $i) (i32.const 63)) (i32.const 64))) (f32.const 90))"))} ${nest}`,
    );
    const { bytes, remarks } = optimize(input, { passes: [order, tile, vectorize], simd: true, maxGrowth: 1e4 });
    expect(compareBehaviour(wasmtime, input, bytes, [{ name: "run", args }]).kind).toBe("same");
    return remarks.filter(({ kind }) => kind === "applied").map(({ code }) => code);
  }

  test("a lane's load is not taken for that of a narrower one from the same address", () => {
    const rowOf = (row) => `(i32.add (local.get $a) (i32.shl (i32.mul ${row} (local.get $c)) (i32.const 3)))`;
    const [own, next] = [rowOf("(local.get $i)"), rowOf(plus("i", 1))];
    const weight = "(f64.load (i32.add (local.get $b) (i32.shl (local.get $k) (i32.const 3))))";
    const term = `(f64.mul (f64.promote_f32 (f32.load ${own})) ${weight})`;
    const value = `(f64.add (f64.div (f64.add (f64.load ${next}) ${term}) (f64.const 20)) (f64.const 2))`;
    const nest = loop("k", 0, "c", loop("i", 0, "n", `(f32.store offset=4 ${next} (f32.demote_f64 ${value}))`));
    expect(throughAll(nest, [A, B, 12, 19])).toContain("outer-lanes");
  });

  test("two loops in lanes may carry one value, each in its own way", () => {
    const most = "(local.get $most)";
    const quotients = loop(
      "j",
      0,
      "n",
      `(local.set $most ${add(most, `(f32.div ${get("a", "i", "j")} ${add(get("b", 0, "j"), "(f32.const 1)")})`)})`,
    );
    const extremum = loop("j", 0, "n", `(local.set $most (f32.max ${most} ${get("b", "i", "j")}))`);
    const product = loop("j", 0, "n", dot(["k", "j"]), set("c", "i", "j", SUM));
    const codes = throughAll(`${loop("i", 0, "n", product, quotients, extremum)} (f32.store (i32.const 0) ${most})`);
    expect(codes).toEqual(expect.arrayContaining(["jammed", "serial-part", "reduction"]));
  });

  test("a strip may hold sums of two widths", () => {
    const wide = `(f64.load (i32.add (local.get $b) (i32.shl ${plus(`(i32.mul (local.get $i) (local.get $n))`, "j")} (i32.const 3))))`;
    const doubles = loop(
      "i",
      0,
      "n",
      `(local.set $wide (f64.add (local.get $wide) (f64.mul ${wide} (f64.promote_f32 ${SUM}))))`,
    );
    const result = `(i32.store16 ${address("c", 0, "j")} (i32.trunc_sat_f64_s (local.get $wide)))`;
    const nest = loop(
      "j",
      0,
      "n",
      sumOf("i", 0, "n", get("a", "i", "j")),
      "(local.set $wide (f64.const 0))",
      doubles,
      result,
    );
    expect(throughAll(nest, undefined, interchange({ strip: 4 }))).toContain("vectorized");
  });
});

describe("schedules", () => {
  const jam = (skew) => scheduled(2, (schedule, rows) => unrollAndJam(schedule, rows, 3, skew));

  test.each([
    [0, 0, true],
    [1, 0, false],
    [1, 1, true],
    [2, 1, false],
    [2, 2, true],
  ])("rows that read %i ahead in the row above, %i behind each other: %s", async (ahead, skew, fires) => {
    const nest = inside(set("c", "i", "j", mul(get("c", plus("i", -1), plus("j", ahead)), "(f32.const 0.9)")));
    const { codes } = await run(jam(skew), nest, range(3, 12), { fires });
    expect(codes).toContain(fires ? "rescheduled" : "dependence");
  });

  test("a skewed loop is not cut into tiles", async () => {
    const pass = scheduled(2, (schedule, rows, columns) =>
      unrollAndJam(cut(schedule, new Map([[columns, 2]]), new Set([rows])), rows, 2, 1),
    );
    const nest = square(set("c", "i", "j", add(get("c", "i", 0), "(f32.const 1)")));
    expect((await run(pass, nest, [11], { fires: false })).codes).toContain("irregular-bounds");
  });

  test("a block and its ragged edge may each have lanes of their own", async () => {
    const pass = scheduled(3, (schedule, i) => {
      const jammed = unrollAndJam(schedule, i, 4);
      const common = toLanes(jammed, jammed, 4);
      const edge = [...pathsOf(common).values()].find((path) => path.at(-1).index.path.length === 3);
      return toLanes(common, edge.at(-1), 8);
    });
    const nest = loop("i", 0, "n", loop("j", "i", "n", dot(["j", "k"]), set("c", "j", "i", SUM)));
    expect((await run(pass, nest, [9, 19])).guards.fast).toBe(true);
  });

  test("two ragged loops around one statement are refused", async () => {
    const pass = scheduled(3, (schedule, i, j) => unrollAndJam(unrollAndJam(schedule, j, 2), i, 2));
    const body = set("c", "i", "k", add(get("c", "i", "k"), get("a", "j", "k")));
    const nest = loop("i", 0, "n", loop("j", 0, plus("i", 1), loop("k", 0, plus("j", 1), body)));
    expect((await run(pass, nest, [9], { fires: false })).codes).toContain("irregular-bounds");
  });
});

test("random nests keep their behaviour", async () => {
  const { guards } = await fuzzPass(tile, { cases: 24, generators: [generators.blocks, generators.tiles] });
  expect(guards["loop-tile"].fast).toBeGreaterThan(5);
});
