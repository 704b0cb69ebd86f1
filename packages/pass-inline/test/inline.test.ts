import { callGraphOf } from "@reknit/analysis";
import { optimize } from "@reknit/driver";
import { compareBehaviour } from "@reknit/engines";
import { fuzzPass, generators } from "@reknit/fuzz";
import { definePass } from "@reknit/ir-core";
import inline from "@reknit/pass-inline";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { bulk, check, looping, profileOf, v8, wasmtime } from "./support.js";

const twice = "(func $twice (type $unary) (i32.shl (local.get 0) (i32.const 1)))";
const call = (name) => `(call $${name} (local.get $i))`;

describe("with a profile", () => {
  test("hot calls are inlined through several levels, and a call that never ran stays", () => {
    const { applied, callsLeft } = check(
      looping(
        `(if (result i32) (i32.lt_s (local.get $i) (i32.const 0)) (then ${call("outer")}) (else ${call("outer")}))`,
        `(func $outer (type $unary) ${bulk(12)} (call $inner (local.get 0)))
         (func $inner (type $unary) ${bulk(12)} (call $twice (local.get 0))) ${twice}`,
      ),
    );
    expect(applied).toEqual(["inlined outer", "inlined inner", "inlined twice"]);
    expect(callsLeft).toEqual(["outer"]);
  });

  const quickExit = (before) => `(func $put (type $unary) (local $top i32)
    (global.set $sp (i32.sub (local.tee $top (global.get $sp)) (i32.const 16)))
    ${before}
    (if (i32.eqz (i32.and (local.get 0) (i32.const 1023))) (then ${bulk(200)}))
    (global.set $sp (local.get $top))
    (i32.add (local.get 0) (local.get $top)))`;

  test("only the hot part of a large callee is copied, and the rest starts the call over with its globals restored", () => {
    const input = looping(call("put"), quickExit(""));
    const { applied, callsLeft, bytes } = check(input);
    expect(applied).toEqual(["inlined the hot part of put"]);
    expect(callsLeft).toEqual(["put"]);
    expect(bytes.length - input.length).toBeLessThan(100);
  });

  test("a callee that stores before its quick exit cannot start over", () => {
    const count = "(i32.store (i32.const 2000) (i32.add (i32.load (i32.const 2000)) (i32.const 1)))";
    expect(check(looping(call("put"), quickExit(count)))).toMatchObject({ applied: [], missed: ["too-large"] });
  });

  test("the copy's counts are those of its own call", () => {
    const input = looping(
      `(i32.add ${call("odd")} (if (result i32) (i32.and (local.get $i) (i32.const 3)) (then (i32.const 0)) (else ${call("odd")})))`,
      `(func $odd (type $unary) (if (i32.and (local.get 0) (i32.const 4)) (then ${bulk(1)})) (local.get 0))`,
    );
    const totals = [];
    const onPass = (_, fn) => {
      const weights = fn.blocks().flatMap(({ terminator }) => (terminator.weights ? [terminator.weights] : []));
      if (fn.handle.index === 0) totals.push(...weights.filter(([a, b]) => a === b).map(([a, b]) => a + b));
    };
    optimize(input, { passes: [inline], profile: profileOf(input), onPass });
    expect(totals.sort((a, b) => a - b)).toEqual([5000, 20_000]);
  });

  test("counts that contradict each other do not overflow as they are scaled", () => {
    const level = (at) => `(func $f${at} (type $unary)
      (if (result i32) (i32.and (local.get 0) (i32.const ${1 << at})) (then (i32.const ${at})) (else (call $f${at + 1} (local.get 0)))))`;
    const levels = Array.from({ length: 24 }, (_, at) => level(at)).join(" ");
    const input = looping(call("f0"), `${levels} (func $f24 (type $unary) (i32.const 9))`);
    const profile = profileOf(input);
    const functions = profile.functions.map((counts) => ({
      ...counts,
      calls: 1,
      branches: counts.branches.map(([offset]) => [offset, 2 ** 52, 2 ** 52]),
    }));
    const { applied } = check(input, { profile: { ...profile, functions }, options: { maxDepth: 32 } });
    expect(applied).toContain("inlined f23");
  });

  test("a small budget goes to the hotter call", () => {
    const input = looping(
      `(i32.add (if (result i32) (i32.and (local.get $i) (i32.const 3)) (then (i32.const 0)) (else ${call("warm")})) ${call("hot")})`,
      `(func $warm (type $unary) ${bulk(20)} (local.get 0)) (func $hot (type $unary) ${bulk(20)} (i32.const 1))`,
    );
    const { applied, missed, bytes } = check(input, { maxGrowth: 70 });
    expect({ applied, missed }).toEqual({ applied: ["inlined hot"], missed: ["growth-budget"] });
    expect(bytes.length).toBeLessThanOrEqual(1.7 * input.length);
  });
});

describe("an indirect call", () => {
  const dispatch = (table) =>
    looping(
      "(call_indirect (type $unary) (local.get $i) (i32.eqz (i32.and (local.get $i) (i32.const 15))))",
      `${table} (elem (i32.const 0) $twice $same) ${twice} (func $same (type $unary) (local.get 0))`,
    );

  test("becomes a test and its likely callees' code", () => {
    const { applied, callsLeft } = check(dispatch("(table 2 funcref)"));
    expect(applied).toEqual(expect.arrayContaining(["calls twice directly where the index is 0", "inlined twice"]));
    expect(callsLeft).toEqual(["indirect"]);
  });

  test.each([
    ["exported", '(table (export "table") 2 funcref)'],
    ["written", '(table 2 funcref) (func (export "swap") (table.set (i32.const 0) (ref.func $same)))'],
  ])("stays if the table is %s", (_, table) => {
    expect(check(dispatch(table))).toMatchObject({ applied: [], missed: ["table-may-change"] });
  });

  test("goes where a module pass has since pointed the entry", () => {
    const input = looping(
      "(call_indirect (type $unary) (local.get $i) (i32.const 0))",
      `(table 2 funcref) (elem (i32.const 0) $twice $same) ${twice} (func $same (type $unary) (local.get 0))`,
    );
    const swap = definePass({
      name: "swap",
      apiVersion: 1,
      description: "",
      runModule(module) {
        if (callGraphOf(module).isConstant(module.tables[0]))
          module.elements[0].items = module.elements[0].items.toReversed();
      },
    });
    const { bytes, remarks } = optimize(input, { passes: [swap, inline] });
    expect(remarks).toContainEqual(expect.objectContaining({ code: "promoted" }));
    expect(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.run(5)).toBe(10);
  });

  test("stays if a failed instantiation can hand out code before the table is filled", () => {
    const input = wasmtime.wat2wasm(`(module (type $get (func (result i32)))
      (import "host" "table" (table $shared 1 funcref)) (table $own 1 1 funcref)
      (elem (table $shared) (i32.const 0) func $run) (elem (table $shared) (i32.const 1) func $run)
      (elem (table $own) (i32.const 0) func $seven)
      (func $seven (type $get) (i32.const 7))
      (func $run (type $get) (call_indirect $own (type $get) (i32.const 0))))`);
    for (const bytes of [input, optimize(input, { passes: [inline] }).bytes]) {
      const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });
      expect(() => new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { table } })).toThrow("bounds");
      expect(table.get(0)).toThrow(WebAssembly.RuntimeError);
    }
  });

  test("stays with a profile that holds no targets", () => {
    const input = dispatch("(table 2 funcref)");
    const profile = profileOf(input);
    const functions = profile.functions.map(({ targets: _, ...counts }) => counts);
    expect(optimize(input, { passes: [inline], profile: { ...profile, functions } }).bytes).toEqual(input);
  });
});

describe("without a profile", () => {
  const isProfiled = false;

  test("a small callee in a loop is inlined, and a large one is not", () => {
    const input = looping(
      `(i32.add ${call("twice")} ${call("large")})`,
      `${twice} (func $large (type $unary) ${bulk(12)} (local.get 0))`,
    );
    expect(check(input, { isProfiled })).toMatchObject({ applied: ["inlined twice"], callsLeft: ["large"] });
  });

  test("a call that few iterations reach is left, unless its loop is an interpreter's", () => {
    const callee = `(func $small (type $unary) ${bulk(3)} (local.get 0))`;
    const amongCases = (count) => {
      const cases = Array.from({ length: count }, (_, at) => at);
      const step = `(block $done (result i32) ${"(block ".repeat(count)} (br_table ${cases.join(" ")} (local.get $i))
        ${cases.map((at) => `) (br $done ${at === 1 ? call("small") : `(i32.const ${at})`})`).join(" ")})`;
      return check(looping(step, callee), { isProfiled });
    };
    expect(amongCases(8)).toMatchObject({ callsLeft: ["small"], missed: ["seldom-run"] });
    expect(amongCases(40).callsLeft).toEqual([]);
  });

  test("a constant argument that folds most of a callee away has it inlined", () => {
    const choose = `(func $choose (param i32 i32) (result i32) (if (local.get 1) (then ${bulk(12)})) (local.get 0))`;
    const withFlag = (flag) =>
      check(looping(`(call $choose (local.get $i) (i32.const ${flag}))`, choose), { isProfiled });
    expect(withFlag(0).callsLeft).toEqual([]);
    expect(withFlag(1).callsLeft).toEqual(["choose"]);
  });

  test("copies that only look no larger than their calls keep to the budget too", () => {
    const step = `(call $fixed ${"(call $noisy (local.get 0)) ".repeat(3)}) i32.store `;
    const input = wasmtime.wat2wasm(`(module (memory (export "memory") 1)
      (func $run (export "run") (param i32) ${`(local.get 0) ${step}`.repeat(100)})
      (func $noisy (param i32) (result i32) ${bulk(20)} (local.get 0))
      (func $fixed (param i32 i32 i32) (result i32) (i32.const 0x7654321)))`);
    expect(check(input, { isProfiled, maxGrowth: 100 }).bytes.length).toBeGreaterThan(1.1 * input.length);
    const { bytes, missed } = check(input, { isProfiled, maxGrowth: 1 });
    expect(bytes.length).toBeLessThanOrEqual(1.01 * input.length);
    expect(missed).toEqual(["growth-budget"]);
  });

  test("nothing is inlined for size", () => {
    expect(check(looping(call("twice"), twice), { isProfiled, goal: "size" }).applied).toEqual([]);
  });
});

test("recursion keeps its depth, though a hot callee has many values alive across a call", () => {
  const words = Array.from({ length: 24 }, (_, at) => `(i64.load (i32.const ${8 * at}))`);
  const input = wasmtime.wat2wasm(`(module (memory 1)
    (func $run (export "run") (param i32) (result i32)
      (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
      (i32.add (call $wide (local.get 0)) (call $run (i32.sub (local.get 0) (i32.const 1)))))
    (func $wide (param i32) (result i32)
      ${words.join(" ")} (call $opaque (local.get 0)) ${"i64.xor ".repeat(23)} i32.wrap_i64)
    (func $opaque (param i32) ${bulk(200)}))`);
  const { bytes, remarks } = optimize(input, { passes: [inline], profile: profileOf(input, 5000) });
  expect(remarks).toContainEqual(
    expect.objectContaining({ pass: "inline", code: "recursion-depth", functionIndex: 0 }),
  );
  for (const engine of [wasmtime, v8]) {
    const returns = (module, depth) => engine.instantiate(module).call("run", [depth]).kind === "returned";
    let depth = 1000;
    while (returns(input, Math.ceil(depth * 1.2))) depth = Math.ceil(depth * 1.2);
    expect(returns(bytes, Math.ceil(0.75 * depth))).toBe(true);
  }
});

test.each([
  ["f32", "f64", "recursion-depth"],
  ["f64", "f64", "inlined"],
])("a recursive caller's %s locals and its callee's %s locals give %s", (own, other, code) => {
  const each = (text) => Array.from({ length: 12 }, (_, at) => text(at)).join(" ");
  const locals = (type) => `(local ${each(() => type)})`;
  const rotate = (type) =>
    each((at) => `(local.set ${at + 1} (${type}.load (i32.const ${8 * at})))`) +
    each((at) => `(${type}.store (i32.const ${8 * ((at + 1) % 12)}) (local.get ${at + 1}))`);
  const input = wasmtime.wat2wasm(`(module (memory (export "memory") 1) (data (i32.const 0) "some words to rotate")
    (func $run (export "run") (param i32) (result i32) ${locals(own)}
      (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
      ${rotate(own)} (call $turn (local.get 0))
      (i32.add (call $run (i32.sub (local.get 0) (i32.const 1))) (i32.const 1)))
    (func $turn (param i32) ${locals(other)} ${rotate(other)}))`);
  const { bytes, remarks } = optimize(input, { passes: [inline({ maxDepth: 1 })], profile: profileOf(input, 2000) });
  expect(remarks).toContainEqual(expect.objectContaining({ code, message: expect.stringMatching(/turn|frame/) }));
  // A baseline compiler gives each local a slot, so there the frame grows with their bytes.
  const slots = (module) => {
    const { bytes: body } = readModule(module).functions[0].body;
    const groups = Array.from({ length: body[0] }, (_, at) => body.slice(1 + 2 * at));
    return groups.reduce((sum, [count, type]) => sum + count * (type === 0x7f || type === 0x7d ? 4 : 8), 0);
  };
  expect(slots(bytes)).toBeLessThanOrEqual((4 / 3) * slots(input));
  expect(compareBehaviour(v8, input, bytes, [{ name: "run", args: [2000] }]).kind).toBe("same");
});

test("a copy has what a plugin before the pass added to its callee", () => {
  const input = wasmtime.wat2wasm(`(module (global $entries (mut i32) (i32.const 0))
    (func (export "run") (result i32) (drop (call $one)) (global.get $entries))
    (func $one (result i32) (i32.const 1)))`);
  const count = definePass({
    name: "count",
    apiVersion: 1,
    description: "",
    runFunction(fn) {
      const [start, [entries]] = [fn.before(fn.entry.first), fn.module.globals];
      start.emit("global.set", [start.op("i32.add", [start.op("global.get", [], entries), start.i32(1)])], entries);
    },
  });
  const run = ({ bytes }) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.run();
  const inlined = optimize(input, { passes: [count, inline({ force: true })] });
  expect(inlined.remarks).toContainEqual(expect.objectContaining({ code: "inlined" }));
  expect([run(optimize(input, { passes: [count] })), run(inlined)]).toEqual([2, 2]);
});

test("functions that tail-call each other still run in constant space", () => {
  const step = (own, other) => `(func $${own} (export "${own}") (param i32) (result i32)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 7))))
    (if (i32.eqz (i32.and (local.get 0) (i32.const 0xfff))) (then ${bulk(200)}))
    (return_call $${other} (i32.sub (local.get 0) (i32.const 1))))`;
  const input = wasmtime.wat2wasm(`(module (memory 1) ${step("run", "other")} ${step("other", "run")})`);
  const { bytes, remarks } = optimize(input, { passes: [inline], profile: profileOf(input) });
  expect(remarks).toContainEqual(expect.objectContaining({ code: "recursion-depth" }));
  expect(wasmtime.instantiate(bytes).call("run", [5_000_000]).kind).toBe("returned");
});

test("each capability fires on generated programs, and does no harm", async () => {
  const { applied } = await fuzzPass(inline, { seed: 1, cases: 150, generators: [generators.calls], checks: [] });
  expect(Object.keys(applied.inline).sort()).toEqual(["inlined", "inlined-part", "promoted"]);
});
