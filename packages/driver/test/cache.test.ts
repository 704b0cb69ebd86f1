import { callGraphOf, effects } from "@reknit/analysis";
import { Optimization, optimize } from "@reknit/driver";
import { definePass } from "@reknit/ir-core";
import chr from "@reknit/pass-chr";
import inline from "@reknit/pass-inline";
import threading from "@reknit/pass-jump-threading";
import interchange from "@reknit/pass-loop-interchange";
import reroll from "@reknit/pass-loop-reroll";
import tile from "@reknit/pass-loop-tile";
import vectorize from "@reknit/pass-loop-vectorize";
import simplify from "@reknit/pass-simplify";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { nest } from "./bulky-nest.js";
import { assemble, countsSeen, profileOf } from "./profiles/support.js";

function store() {
  const values = new Map();
  return {
    read: (key) => structuredClone(values.get(key)),
    write: (key, value) => values.set(key, structuredClone(value)),
  };
}

/** A source map in which every byte of the code has a line of its own. */
function mapFor(input) {
  const { offset, bytes } = readModule(input).inputCode;
  const mappings = `AAAA${",CACA".repeat(offset + bytes.length - 1)}`;
  return { url: "a.map", content: JSON.stringify({ version: 3, sources: ["a.c"], names: [], mappings }) };
}

/** Optimizes with the cache and without, and requires one result of both. */
function rebuild(cache, input, options) {
  const { reusedCount, ...warm } = optimize(input, { ...options, cache });
  expect({ ...warm, reusedCount: 0 }).toEqual(optimize(input, options));
  expect(warm.debugLosses).toEqual([]);
  return { reusedCount, ...warm };
}

const loop = (body) =>
  `(loop $again ${body} (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1))))) (local.get $x)`;
const worker = (name, body) =>
  `(func $${name} (export "${name}") (param $n i32) (result i32) (local $x i32) ${loop(body)})`;

const program = ({
  padding = "",
  leaf = "(i32.add (local.get 0) (i32.const 3))",
  leafName = "leaf",
  entry = "(i32.mul (local.get 0) (i32.const 5))",
  entries = "$entry",
  constant = 7,
  variable = 0,
  data = "abc",
  hint = "",
  more = "",
} = {}) =>
  assemble(`(module
  (import "env" "report" (func $report))
  (memory 1) (data (i32.const 0) "${data}")
  (table 1 1 funcref) (elem (i32.const 0) ${entries})
  (global $constant i32 (i32.const ${constant})) (global $variable (mut i32) (i32.const ${variable}))
  (func $first (export "first") (param i32) (drop (i32.add (local.get 0) (i32.const 0))) ${padding})
  (func $${leafName} (param i32) (result i32) ${leaf})
  (func $middle (param i32) (result i32) (call $${leafName} (i32.xor (local.get 0) (i32.const 1))))
  (func $entry (param i32) (result i32) ${entry})
  ${worker("scan", "(local.set $x (call $middle (local.get $x)))")}
  ${worker("again", "(local.set $x (call $middle (local.get $n)))")}
  ${worker("indirect", "(local.set $x (call_indirect (param i32) (result i32) (local.get $x) (i32.const 0)))")}
  ${worker("folds", `${hint} (if (i32.load (local.get $n)) (then (local.set $x (i32.add (global.get $constant) (i32.const 1)))))`)}
  ${worker("refused", "(local.set $x (i32.const 9)) (loop $in (i32.store (local.get $n) (global.get $variable)) (call $report) (br_if $in (local.tee $x (i32.sub (local.get $x) (i32.const 1)))))")}
  ${more})`);

describe("with the built-in passes", () => {
  const passes = [inline(), simplify(), interchange({ force: true }), chr()];
  const FUNCTIONS = 9;

  // The count is of the functions that must be optimized again.
  const edits = [
    ["nothing", {}, 0],
    ["a function before all others", { padding: "nop ".repeat(200) }, 1],
    ["a function that is inlined through another", { leaf: "(i32.sub (local.get 0) (i32.const 4))" }, 4],
    ["that function, to the same size", { leaf: "(i32.add (local.get 0) (i32.const 4))" }, 4],
    ["its name", { leafName: "other" }, 4],
    ["a function that is inlined from a table", { entry: "(i32.const 6)" }, 2],
    ["the data", { data: "longer than before" }, 0],
    ["a custom section", { more: '(@custom "go:buildid" "1")' }, 0],
    ["a mutable global's first value", { variable: 1 }, 0],
    ["a constant global", { constant: 8 }, FUNCTIONS],
    ["the table's entry", { entries: "$middle" }, FUNCTIONS],
    ["whether the table is written", { padding: "(table.set (i32.const 0) (ref.func $first))" }, FUNCTIONS],
    ["a branch hint", { hint: '(@metadata.code.branch_hint "\\00")' }, FUNCTIONS],
    ["the number of functions", { more: "(func)" }, FUNCTIONS],
  ];

  test.each(edits)("an edit of %s gives the bytes, remarks and source map of a cold run", (_, edit, redone) => {
    const cache = store();
    const counts = [{}, edit].map((each) => {
      const input = program(each);
      return rebuild(cache, input, { passes, rewriteAll: true, sourceMap: mapFor(input) }).reusedCount;
    });
    expect(counts).toEqual([0, FUNCTIONS - redone]);
  });

  test("no pass of -O ties every function to all others", () => {
    const all = [...passes, threading(), tile(), vectorize(), reroll()];
    const cache = store();
    const more = "(func)".repeat(40);
    rebuild(cache, program({ more }), { passes: all, rewriteAll: true });
    const edited = program({ more, padding: "nop" });
    expect(rebuild(cache, edited, { passes: all, rewriteAll: true }).reusedCount).toBe(FUNCTIONS + 39);
  });

  test("a message about inlined code has the same offset with debug information as without", () => {
    const input = program({
      leaf: "(memory.grow (local.get 0))",
      more: worker(
        "nest",
        `(loop $in (i32.store (local.get $n) (call $leaf (local.get $x))) (br_if $in (local.tee $x (i32.sub (local.get $x) (i32.const 1)))))`,
      ),
    });
    const [plain, tracked] = [undefined, mapFor(input)].map((sourceMap) =>
      optimize(input, { passes, sourceMap })
        .remarks.filter(({ functionName }) => functionName === "nest")
        .map(({ message }) => message),
    );
    expect(plain.join()).toMatch(/inlined leaf.*grow at 0x/);
    expect(tracked).toEqual(plain);
  });

  test("the program has inlined calls, a promoted one, and an offset in a message", () => {
    const messages = optimize(program(), { passes }).remarks.map(({ message }) => message);
    for (const part of ["inlined leaf", "inlined entry", " at 0x"]) expect(messages.join()).toContain(part);
  });

  test("other options, other counts and another selection are not taken for the same", () => {
    const [cache, input] = [store(), program()];
    const profile = profileOf(input, 1000);
    const reused = (options) => rebuild(cache, input, { passes, rewriteAll: true, ...options }).reusedCount;
    for (const options of [
      {},
      { goal: "size" },
      { passes: [inline({ maxDepth: 1 })] },
      { skip: ["scan"] },
      { profile },
    ])
      expect(reused(options)).toBe(0);
    expect(reused({ profile: profileOf(input, 1001) })).toBe(FUNCTIONS - 4);
    expect(rebuild(cache, program({ padding: "nop" }), { passes, rewriteAll: true, profile }).reusedCount).toBe(4);
  });

  test("an edit that leaves a hint beyond its function's end does not bear on other functions' hints", () => {
    // One is for the second `nop` of `first`, and one for the `if` of `folds`.
    const [first, folds] = [1, 8].map((index) => readModule(program()).functions[index].body.bytes);
    const section = [2, 1, 1, first.length, 1, 0, 8, 1, folds.indexOf(0x04), 1, 0];
    const more = `(@custom "metadata.code.branch_hint" "${section.map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("")}")`;
    const cache = store();
    for (const padding of ["nop nop", ""]) {
      const input = program({ more, padding });
      expect(countsSeen(rebuild(cache, input, { passes, rewriteAll: true }).bytes).seen.folds).toHaveLength(2);
    }
  });

  test("a name is not taken for an offset", () => {
    const cache = store();
    for (const padding of ["", "nop ".repeat(200)]) {
      const { remarks } = rebuild(cache, program({ padding, leafName: '"at 0x180"' }), { passes });
      expect(remarks.map(({ message }) => message)).toContain("inlined at 0x180");
    }
  });

  test("what another thread read counts too", () => {
    const cache = store();
    const [main, other] = [0, 1].map(() => new Optimization(program(), { passes, cache }));
    main.finish([main.work(() => false), structuredClone(other.work())]);
    const edited = program({ leaf: "(i32.const 4)" });
    expect(rebuild(cache, edited, { passes }).reusedCount).toBe(5);
  });
});

describe("with a pass that tells what it read", () => {
  const telling = (read, cacheable = true) =>
    definePass({
      name: "telling",
      apiVersion: 1,
      description: "",
      cacheable,
      runFunction: (fn, context) => context.missed(fn.entry, `${read(fn, context)}`),
    });

  /** Requires that the edit changes what the pass reads in a function that stays the same. */
  function expectSeen(read, edit, name) {
    const cache = store();
    const [before, after] = [{}, edit].map((each) => {
      const { remarks } = rebuild(cache, program(each), { passes: [telling(read)] });
      return remarks.find(({ functionName }) => functionName === name).message;
    });
    expect(after).not.toBe(before);
  }

  const calls = (fn) => fn.blocks().flatMap((block) => block.instructions().filter(({ op }) => op.calls));

  test("a summary that an analysis remembered from another caller", () => {
    const read = (fn) => calls(fn).map((call) => fn.get(effects).of(call).isPure);
    expectSeen(read, { leaf: "(i32.load (local.get 0))" }, "again");
  });

  test("an edit that leaves every summary as it was goes no further than the function's callers", () => {
    const [cache, passes] = [store(), [telling((fn) => calls(fn).map((call) => fn.get(effects).of(call).isPure))]];
    rebuild(cache, program(), { passes });
    expect(rebuild(cache, program({ leaf: "(i32.const 0)" }), { passes }).reusedCount).toBe(7);
  });

  test("a callee's callee that the pass remembered, from code that an analysis had lifted", () => {
    const known = new WeakMap();
    const sizesBelow = (module, callee) => calls(module.read(callee)).map(({ imm }) => imm.body.bytes.length);
    const read = (fn) =>
      calls(fn).flatMap(({ imm }) => {
        if (imm.name !== "middle") return [];
        fn.get(effects).ofCallee(imm);
        return known.get(imm) ?? known.set(imm, sizesBelow(fn.module, imm)).get(imm);
      });
    expectSeen(read, { leaf: "(i32.const 0)" }, "again");
  });

  test("data that the pass remembered from another function", () => {
    const known = new WeakMap();
    const read = ({ module }) => known.get(module) ?? known.set(module, module.data[0].bytes[0]).get(module);
    expectSeen(read, { data: "xyz" }, "refused");
  });

  test("sizes that the pass remembered from the module's list of functions", () => {
    const known = new WeakMap();
    const sizes = ({ functions }) => functions.map(({ body }) => body?.bytes.length);
    const read = ({ module }) => known.get(module) ?? known.set(module, sizes(module)).get(module);
    expectSeen(read, { leaf: "(i32.const 0)" }, "folds");
  });

  test.each([
    ["list of functions", ({ functions }) => functions[1]],
    ["list of entities", (module) => module.entitiesOf("function").find(({ name }) => name === "first")],
    ["exports", ({ exports }) => exports[0].entity],
  ])("a size from the module's %s, which the pass remembered from work on that very function", (_, find) => {
    const known = new WeakMap();
    const read = ({ module }) => known.get(module) ?? known.set(module, find(module).body.bytes.length).get(module);
    expectSeen(read, { padding: "nop" }, "folds");
  });

  test("a callee's weight, which the pass remembered from work on the callee", () => {
    const known = new WeakMap();
    const read = (fn) =>
      [fn.handle, ...calls(fn).flatMap(({ imm }) => (imm.name === "leaf" ? imm : []))].map(
        (each) => known.get(each) ?? known.set(each, callGraphOf(fn.module).weight(each)).get(each),
      );
    expectSeen(read, { padding: "(drop (call $leaf (i32.const 0)))" }, "middle");
  });

  test("a run that is given up leaves the store's own copy as it was", () => {
    const values = new Map();
    const cache = { read: (key) => values.get(key), write: (key, value) => values.set(key, structuredClone(value)) };
    const passes = [telling((fn) => calls(fn).map((call) => fn.get(effects).of(call).isPure))];
    const edited = program({ leaf: "(i32.load (local.get 0))" });
    rebuild(cache, program(), { passes });
    new Optimization(edited, { passes, cache });
    expect(rebuild(cache, edited, { passes }).reusedCount).toBe(5);
  });

  test("a weight, which a new caller raises", () => {
    const read = (fn) => callGraphOf(fn.module).weight(fn.handle);
    expectSeen(read, { padding: "(drop (call $leaf (i32.const 0)))" }, "leaf");
  });

  test("whether another function recurs", () => {
    const read = ({ module }) => callGraphOf(module).mayRecur(module.functions[1]);
    expectSeen(read, { padding: "(call $first (i32.const 0))" }, "folds");
  });

  test("grants that an edit elsewhere takes back, or frees", () => {
    const pad = telling((fn, context) => {
      const cursor = fn.before(fn.entry.first);
      if (!context.requestGrowth({ bytes: 200, gain: fn.handle.index })) return "refused";
      for (let k = 0; k < 50; k++) cursor.emit("global.set", [cursor.i32(k)], fn.module.globals[1]);
    });
    const cache = store();
    const results = [500, 900, 100, 500].map((size) =>
      rebuild(cache, program({ data: "x".repeat(size) }), { passes: [pad], maxGrowth: 100 }),
    );
    expect(new Set(results.map(({ rewritten }) => rewritten.length)).size).toBe(3);
    expect(results[3].reusedCount).toBe(9);
  });

  test("nothing is reused unless the pass allows it", () => {
    const [cache, passes] = [store(), [simplify(), telling((fn) => fn.entry.offset, false)]];
    for (const padding of ["", "nop"]) expect(rebuild(cache, program({ padding }), { passes }).reusedCount).toBe(0);
  });
});

test("the functions that keep a recursion's depth are reused too, unless their indices move", () => {
  let runs = 0;
  const counting = definePass({
    name: "counting",
    apiVersion: 1,
    description: "",
    optional: true,
    cacheable: true,
    runFunction: () => runs++,
  });
  const walker = (name, code) => `(func $${name} (export "${name}") (param $depth i32) (param $n i32) (result i32)
    (local $count i32) (local $row i32) (local $column i32) (local $sum f64) (local $squares f64) (local $x f64)
    (if (i32.eqz (local.get $depth)) (then (return (i32.const 0)))) ${code}
    (i32.add (call $${name} (i32.sub (local.get $depth) (i32.const 1)) (local.get $n)) (local.get $count)))`;
  const [cache, passes] = [store(), [interchange(), counting()]];
  const build = (first) => {
    const input = assemble(`(module (memory 1) ${walker("first", first)} ${walker("second", nest)})`);
    const options = { passes, sourceMap: mapFor(input) };
    runs = 0;
    const warm = optimize(input, { ...options, cache });
    expect(warm.debugLosses).toEqual([]);
    const seen = [runs, warm.functionCount];
    expect({ ...warm, reusedCount: 0 }).toEqual(optimize(input, options));
    return seen;
  };
  expect([nest, nest, `nop ${nest}`, "", "nop", nest].map(build)).toEqual([
    [2, 4],
    [0, 4],
    [1, 4],
    [2, 3],
    [1, 3],
    [2, 4],
  ]);
});
