// Loop passes as a third party would write them.
import { testPass } from "@reknit/fuzz";
import { parseModule, runPasses } from "@reknit/ir-core";
import { defineLoopPass, permute, Refusal, tile, unrollAndJam, vectorize } from "@reknit/loops";
import { expect, test } from "vitest";

const [A, B, END] = [4096, 24576, 65536];

/** `a[i][j] = 3 * read + i`, where the outer loop counts `j` and rows are 256 bytes apart. */
const nest = (read, { first = 0 } = {}) => `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%a: i32, %b: i32, %rows: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  br row(${first})
row(%i: i32):
  %x = i32.shl %j, 2
  %y = i32.shl %i, 8
  %at = i32.add %x, %y
  %to = i32.add %a, %at
  %from = i32.add %b, %at
  %old = ${read}
  %scaled = i32.mul %old, 3
  %new = i32.add %scaled, %i
  i32.store offset=4 %to, %new
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %rows
  br_if %down, row(%below), next
next:
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %cols
  br_if %across, column(%right), done
done:
  return
}`;
const rectangle = nest("i32.load %from");
/** Each column reads the one before, a row further down. */
const skewed = nest("i32.load offset=256 %to");

/** It is offered only loops with others inside. */
const passOf = (runNest, name = "mine") =>
  defineLoopPass({ name, apiVersion: 1, description: "", screen: (loop) => loop.children.length > 0, runNest });

const swap = ({ dimensions }, { schedule }) => permute(schedule, dimensions.toReversed());
const tiles = ({ dimensions: [j, i] }, { schedule }) =>
  tile(
    schedule,
    new Map([
      [j, 4],
      [i, 3],
    ]),
  );
const jam = ({ dimensions }, { schedule }) => unrollAndJam(schedule, dimensions[0], 4);
const transforms = Object.entries({ permute: swap, tile: tiles, unrollAndJam: jam });

async function run(runNest, rir, args, more) {
  const calls = args.map((each) => ({ name: "run", args: each }));
  const result = await testPass(passOf(runNest), { rir, calls, fill: "random", checks: ["wasmtime"], ...more });
  return { ...result, codes: result.remarks.map(({ code }) => code) };
}

/** What the passes show of the nest. */
function printed(rir, ...runs) {
  const texts = [];
  runPasses(parseModule(rir), {
    passes: runs.map((each, at) => passOf(each, `pass-${at}`)),
    onPass: (_pass, _fn, _changed, shown) => texts.push(...shown.map((text) => text())),
  });
  return texts;
}

test.each(transforms)("%s runs every iteration once, whatever is left over", async (_, transform) => {
  const args = [1, 2, 3, 4, 7].flatMap((rows) => [1, 3, 4, 5, 8, 11].map((cols) => [A, B, rows, cols]));
  const { codes, guards } = await run(transform, rectangle, args);
  expect(codes).toContain("rescheduled");
  expect(guards).toEqual({ fast: true, fallback: false });
  const triangle = await run(transform === jam ? swap : transform, nest("i32.load %from", { first: "%j" }), [
    [A, B, 9, 7],
  ]);
  expect(triangle.guards.fast).toBe(true);
});

test.each(transforms)("%s leaves overlaps and traps to the original", async (_, transform) => {
  const args = [
    [A, A + 256, 9, 7],
    [END - 1024, B, 9, 7],
    [A, END - 1024, 9, 7],
  ];
  expect((await run(transform, rectangle, args)).guards).toEqual({ fast: false, fallback: true });
});

test.each(transforms)("%s is refused where it would reverse a dependence", async (_, transform) => {
  let checked = {};
  const asking = (nest, context) => {
    checked = context.check(transform(nest, context));
    return transform(nest, context);
  };
  const { remarks } = await run(asking, skewed, [[A, B, 9, 7]], { fires: false });
  expect(remarks).toMatchObject([{ kind: "missed", code: "dependence" }]);
  expect(checked).toBeInstanceOf(Refusal);
});

test("a loop around lanes takes no more of them", async () => {
  const twice = (nest, context) => {
    const swapped = swap(nest, context);
    const inner = vectorize(swapped, swapped.body, 4);
    return vectorize(inner, inner, 4);
  };
  const { rir, guards } = await run(twice, rectangle, [[A, B, 9, 11]], { simd: true });
  expect(rir).toContain("v128.store");
  expect(guards.fast).toBe(true);
});

test("a pass's own reasons become its remarks", async () => {
  const reason = { code: "my-reason", message: "mine" };
  expect((await run(() => reason, rectangle, [[A, B, 9, 7]], { fires: false })).remarks).toMatchObject([
    { kind: "missed", pass: "mine", ...reason },
  ]);
  const reporting = (nest, context) => {
    context.applied(reason);
    return swap(nest, context);
  };
  expect((await run(reporting, rectangle, [[A, B, 9, 7]])).codes).toEqual(["my-reason"]);
});

test.each([
  ["drops a statement", () => ({ kind: "sequence", parts: [] }), "each statement of its nest once"],
  ["repeats a statement", (all) => ({ kind: "sequence", parts: [all, all] }), "each statement of its nest once"],
  ["drops a loop", (all) => all.body, "each dimension needs a loop with a step of 1"],
  ["skips indices", (all) => ({ ...all, step: 2 }), "each dimension needs a loop with a step of 1"],
  ["repeats a loop", (all) => ({ ...all, body: all }), "a step must divide a window"],
  ["copies a loop of unknown length", (all) => ({ ...all, mode: "unrolled" }), "a step must divide a window"],
  ["unrolls without end", (all) => ({ ...all, unroll: 1e9 }), "a trip makes from 1 to"],
])("a schedule that %s is an error", (_, spoil, message) => {
  expect(() => printed(rectangle, (_, { schedule }) => spoil(schedule))).toThrow(message);
});

test("neighbouring passes build on each other's schedule, and each shows the nest", () => {
  const model = `nest
  i0 from 0 to p0 - 1
  i1 from 0 to p1 - 1
  S2(i0, i1)
    i32.load [4*i0 + 256*i1 + p2]
    i32.store [4*i0 + 256*i1 + p3 + 4]
schedule`;
  expect(printed(rectangle, swap, tiles)).toEqual([
    `${model}
  for i1
    for i0
      S2`,
    `${model}
  for i1 step 3
    for i0 step 4
      for i1
        for i0
          S2`,
  ]);
  expect(printed(rectangle, jam)[0]).toContain("for i0 step 4\n    for i1\n      unrolled i0\n        S2");
});

test.each([
  ["throws", () => [].reduce(Math.max)],
  ["gives a wrong tree", (_, { schedule }) => schedule.body],
])("a pass that %s is named, though another leads its group", (_, runNest) => {
  const passes = [passOf(swap, "leader"), passOf(runNest, "follower")];
  expect(() => runPasses(parseModule(rectangle), { passes })).toThrow(/^pass follower failed on/);
});
