import { copyFunction, defineAnalysis, parseModule, printFunction, verifyFunction } from "@reknit/ir-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeFunction } from "./describe.ts";
import { randomModule } from "./random-module.ts";

const diamond = () =>
  parseModule(`func $f(%x: i32) -> i32 {
entry:
  %double = i32.add %x, %x
  br_if %x, left, join(%x, %double)
left:
  %zero = i32.eqz %double
  br join(%zero, %double)
join(%a: i32, %b: i32):
  return %b
}`).functions[0].body;

/** Edits that need not leave the function valid. `pick` chooses from a list, or gives up the edit if it is empty. */
const edits = [
  (fn, { instruction }) => fn.remove(instruction),
  (fn, { instruction, block }) => fn.move(instruction, block),
  (fn, { instruction, value }) => fn.before(instruction).op("i32.eqz", [value]),
  (fn, { instruction, value }) => instruction.args.length > 0 && fn.setArg(instruction, 0, value),
  (fn, { instruction, value }) => fn.setArgs(instruction, [value, value]),
  (fn, { instruction, value }) => instruction.results[0] && fn.replaceAllUses(instruction.results[0], value),
  (fn, { instruction }) => fn.setWeights(instruction, [1, 2]),
  (fn, { instruction }) => fn.splitBefore(instruction),
  (fn, { instruction, block }) => instruction.edges[0] && fn.redirect(instruction.edges[0], block),
  (fn, { block, value }) => fn.addParam(block, "i32", () => value),
  (fn, { block }) =>
    block.incoming.every((e) => e.args.length === block.params.length) &&
    fn.removeParams(block, (p) => p.index % 2 === 0),
  (fn, { block }) => block !== fn.entry && fn.removeBlock(block),
  (fn, { block }) => block !== fn.entry && fn.moveBlock(block, fn.entry),
  (fn, { block, value }) => fn.atEnd(fn.addBlock(block)).brIf(value, block, { target: block, args: [value] }),
];

function applyEdits(fn, choices) {
  for (const [kind, a, b] of choices) {
    const blocks = fn.blocks();
    const instructions = blocks.flatMap((block) => block.instructions());
    const values = [...blocks.flatMap((block) => block.params), ...instructions.flatMap(({ results }) => results)];
    if (instructions.length === 0 || values.length === 0) return;
    const [instruction, block, value] = [
      instructions[a % instructions.length],
      blocks[b % blocks.length],
      values[b % values.length],
    ];
    edits[kind](fn, { instruction, block, value });
  }
}

describe("attempt", () => {
  test("undoes any edits, nested attempts included", () => {
    const choices = fc.array(fc.tuple(fc.nat(edits.length - 1), fc.nat(), fc.nat()), { minLength: 3, maxLength: 12 });
    let edited = 0;
    fc.assert(
      fc.property(fc.gen(), choices, choices, fc.boolean(), (gen, outer, inner, keepInner) => {
        const fn = randomModule(gen).functions[1].body;
        const state = () => [describeFunction(fn), fn.revision, fn.shapeRevision, fn.valueIdBound, fn.blockIdBound];
        const [before, blocks] = [state(), fn.blocks()];
        fn.attempt(() => {
          applyEdits(fn, outer);
          const between = state();
          fn.attempt(() => applyEdits(fn, inner) ?? keepInner);
          if (!keepInner) expect(state()).toEqual(between);
          if (fn.revision !== before[1]) edited++;
          return false;
        });
        expect(state()).toEqual(before);
        expect(fn.blocks().every((block, index) => block === blocks[index])).toBe(true);
        verifyFunction(fn);
      }),
      { numRuns: 200, seed: 1, endOnFailure: true },
    );
    expect(edited).toBeGreaterThan(100);
  });

  test("undoes the edits of a callback that throws", () => {
    const fn = diamond();
    const before = printFunction(fn);
    const fail = () => {
      fn.remove(fn.entry.first);
      throw new Error("stop");
    };
    expect(() => fn.attempt(fail)).toThrow("stop");
    expect(printFunction(fn)).toBe(before);
  });
});

test("an analysis is computed again exactly when an edit made it stale", () => {
  const runs = { shape: 0, code: 0 };
  const [shape, code] = ["shape", "code"].map((dependsOn) =>
    defineAnalysis({ name: dependsOn, dependsOn, compute: () => ++runs[dependsOn] }),
  );
  const fn = diamond();
  const both = () => [fn.get(shape), fn.get(code)];
  expect([both(), both()]).toEqual([
    [1, 1],
    [1, 1],
  ]);
  fn.before(fn.entry.first).i32(1);
  expect(both()).toEqual([1, 2]);
  fn.attempt(() => {
    fn.splitBefore(fn.entry.last);
    expect(both()).toEqual([2, 3]);
    return false;
  });
  expect(both()).toEqual([1, 2]);
  fn.splitBefore(fn.entry.first);
  expect(both()).toEqual([3, 4]);
});

test("a copy equals its original", () => {
  fc.assert(
    fc.property(fc.gen(), (gen) => {
      const { functions } = randomModule(gen);
      expect(describeFunction(copyFunction(functions[1].body))).toEqual(describeFunction(functions[1].body));
    }),
    { numRuns: 100, seed: 1, endOnFailure: true },
  );
});

test("removing a parameter removes its arguments", () => {
  const fn = diamond();
  fn.removeParams(fn.blocks()[2], (param) => param.useCount === 0);
  verifyFunction(fn);
  expect(printFunction(fn)).toContain("br join(%double)\njoin(%b: i32):");
});

describe("the verifier", () => {
  const other = diamond();
  test.each([
    ["an edge enters the entry block", (fn, [entry, left]) => fn.redirect(left.outgoing[0], entry, entry.params)],
    ["are not the function's", (fn, [entry]) => fn.addParam(entry, "i32")],
    ["has no terminator", (fn, [, left]) => fn.remove(left.last)],
    ["follows the block's terminator", (fn, [, left]) => fn.atEnd(left).i32(1)],
    ["leads to a block that is not in the function", (fn, [, left]) => fn.removeBlock(left)],
    ["takes (i32, i32, f64) but is given (i32, i32)", (fn, [, , join]) => fn.addParam(join, "f64")],
    ["%double is not defined in the function", (fn, [entry]) => fn.remove(entry.first)],
    ["%x is not defined in the function", (fn, [entry]) => fn.setArg(entry.first, 0, other.entry.params[0])],
    ["%zero is not defined on every path", (fn, [, left, join]) => fn.setArg(join.last, 0, left.first.results[0])],
    ["%double is not defined on every path", (fn, [entry]) => fn.setArg(entry.first, 0, entry.first.results[0])],
    ["it takes (i32) but is given ()", (fn, [, , join]) => fn.setArgs(join.last, [])],
    ["needs 2 weights", (fn, [entry]) => fn.setWeights(entry.last, [1])],
    ["a weight is out of range", (fn, [entry]) => fn.setWeights(entry.last, [1, Number.NaN])],
    ["only br_if can be a guard", (fn, [, left]) => fn.markGuard(left.last)],
    ["not a signed 32-bit integer", (fn, [entry]) => fn.before(entry.last).constant({ kind: "i32", value: 2 ** 31 })],
    ["the function is another module's", (fn, [entry]) => fn.before(entry.last).op("call", entry.params, other.handle)],
  ])("finds that %s", (message, damage) => {
    const fn = diamond();
    damage(fn, fn.blocks());
    expect(() => verifyFunction(fn)).toThrow(message);
  });

  test("finds an edge's output used beyond its edge", () => {
    const text = "func $f() -> i32 {\n call $f to (%r) ok(%r) catch_all ok(0)\nok(%v: i32):\n return %v\n}";
    const fn = parseModule(text).functions[0].body;
    fn.setArg(fn.blocks()[1].last, 0, fn.entry.outgoing[0].outputs[0]);
    expect(() => verifyFunction(fn)).toThrow("%r is used outside the edge that defines it");
  });
});
