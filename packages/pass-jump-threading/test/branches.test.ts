import { expect, test } from "vitest";
import { check, pairs, program } from "./support.ts";

const EDGES = [0, 1, 2, 4, 5, 6, 10, -1, 0x7fffffff, -0x80000000];

/** `if (first) inside; if (second) log(2)`. */
const twoTests = (first: string, second: string, inside = "call $log, 1", settings = {}) =>
  program(
    `
  ${first}
  br_if %first, inside, join
inside:
  ${inside}
  br join
join:
  ${second}
  br_if %second, yes, no
yes:
  call $log, 2
  br no
no:
  return 7`,
    settings,
  );

const threadsOf = ({ remarks }) => remarks.filter(({ code }) => code === "threaded").length;

test.each([
  ["%first = i32.lt_s %x, 5", "%second = i32.lt_s %x, 5", 2],
  ["%first = i32.lt_s %x, 5", "%second = i32.gt_s 5, %x", 2],
  ["%first = i32.lt_s %x, 5", "%second = i32.lt_s %x, 10", 1],
  ["%first = i32.lt_s %x, 5", "%second = i32.lt_u %x, 5", 1],
  ["%first = i32.eq %x, 4", "%t = i32.and %x, 3\n%second = i32.eqz %t", 1],
  ["%first = i32.lt_u %x, %y", "%second = i32.le_u %y, %x", 2],
  ["%first = i32.lt_u %x, %y", "%second = i32.ne %x, %y", 1],
  ["%t = i32.sub %x, 4\n%first = i32.lt_u %t, 2", "%second = i32.gt_s %x, 3", 1],
  ["%first = i32.and %x, %y", "%second = i32.eqz %y", 1],
  ["%first = i32.or %x, %y", "%second = i32.eqz %y", 1],
])("after %j, %j is known on %i edges", async (first, second, count) => {
  expect(threadsOf(await check(twoTests(first, second), pairs(EDGES)))).toBe(count);
});

test.each([
  ["%first = i32.lt_u %x, %y", "%second = i32.lt_s %x, %y"],
  ["%first = i32.lt_s %x, %y", "%t = i32.add %x, 1\n%second = i32.lt_s %t, %y"],
  ["%first = i32.gt_s %x, 5", "%t = i32.and %x, 1\n%second = i32.eqz %t"],
])("after %j, %j is not known", async (first, second) => {
  await check(twoTests(first, second), pairs(EDGES), { fires: false });
});

test.each([
  ["a global", "%first = global.get $state", "%second = global.get $state", "i32.store 64, 1", 2],
  [
    "a global that a call may change",
    "%first = global.get $state",
    "%second = global.get $state",
    "call $meddle, %y",
    1,
  ],
  ["a global that is set", "%first = global.get $state", "%second = global.get $state", "global.set $state, 3", 2],
  ["a field", "%first = i32.load 64", "%second = i32.load 64", "i32.store offset=4 64, 0", 2],
  ["a field that is set", "%first = i32.load8_u 64", "%second = i32.load8_u 64", "i32.store8 64, 257", 2],
  ["a field that a store overlaps", "%first = i32.load 64", "%second = i32.load 64", "i32.store8 offset=3 64, %y", 1],
  ["a field that a pointer may reach", "%first = i32.load 64", "%second = i32.load 64", "i32.store %y, 0", 1],
])("%s is followed from one test to the next", async (_, first, second, inside, count) => {
  const result = await check(twoTests(`call $meddle, %x\n${first}`, second, inside), pairs([0, 1, 64]));
  expect(threadsOf(result)).toBe(count);
});

test("a shared memory may change between two loads", async () => {
  const memory = "memory $memory 1 1 shared";
  await check(twoTests("%first = i32.load 64", "%second = i32.load 64", "global.set $state, 1", { memory }), [[0]], {
    fires: false,
  });
});

const flag = (between: string) =>
  program(`
  br_if %x, found, missing
found:
  call $log, 1
  br inner(1, %y)
missing:
  br inner(0, 3)
inner(%flag: i32, %v: i32):
  br_if %z, outer(%flag, %v), outer(%flag, 4)
outer(%again: i32, %w: i32):
  ${between}
  %clear = i32.xor %again, 1
  br_if %clear, no, yes
yes:
  return %w
no:
  %negative = i32.sub 0, %w
  return %negative`);

const chain = (between: string) =>
  flag(between).replace("br_if %z, outer(%flag, %v), outer(%flag, 4)", "call $log, %v\n  br outer(%flag, %v)");

test("a constant is followed through joins and operations, and the values on the way stay right", async () => {
  const result = await check(chain("i32.store %z, %w"), [...pairs([0, 1, 5]), [1, 1, 65_535]]);
  expect(result.count("br_if")).toBe(1);
});

test("too much code in between is not copied, unless maxCopy allows it", async () => {
  const rir = chain(Array(12).fill("i32.store %z, %w").join("\n"));
  expect((await check(rir, pairs([0, 1]), { fires: false })).missed).toEqual(["too-much-code"]);
  expect((await check(rir, pairs([0, 1]), { options: { maxCopy: 16, force: true } })).count("br_if")).toBe(1);
});

test("for size, only what needs no copy is threaded", async () => {
  await check(chain("i32.store %z, %w"), pairs([0, 1]), { goal: "size", fires: false });
  const rir = twoTests("%first = i32.lt_s %x, 5", "%second = i32.lt_s %x, 5");
  expect((await check(rir, pairs(EDGES), { goal: "size" })).count("br_if")).toBe(1);
});

test("a comparison that is only passed to a branch becomes the branch", async () => {
  const rir = program(`
  br_if %x, compare, join(%z)
compare:
  call $log, 1
  %less = i32.lt_s %x, %y
  br join(%less)
join(%flag: i32):
  br_if %flag, yes, no
yes:
  return 1
no:
  return 2`);
  expect((await check(rir, pairs(EDGES))).applied).toEqual(["choice-unfolded", "threaded"]);
});

test("a case of a table knows its index, and the default only that it is past the cases", async () => {
  const rir = program(`
  br_table [0, 1, 2], %x, zero, one, other
zero:
  call $log, 0
  br join
one:
  call $log, 1
  br join
other:
  call $log, 2
  br join
join:
  br_table [0, 1, 1, 0], %x, a, b
a:
  return 1
b:
  return 2`);
  const result = await check(
    rir,
    EDGES.map((x) => [x]),
  );
  expect([threadsOf(result), result.count("br_table")]).toEqual([2, 2]);
});

test("a flag that ends a loop jumps out of it, and the loop keeps its form", async () => {
  const rir = program(`
  br loop(0, 0)
loop(%i: i32, %done: i32):
  br_if %done, exit, body
body:
  %next = i32.add %i, 1
  %more = i32.lt_u %next, %x
  br_if %more, loop(%next, %y), loop(%next, 1)
exit:
  return %i`);
  const result = await check(rir, pairs([0, 1, 5]));
  expect(result.forest.roots.map(({ backEdges }) => backEdges.length)).toEqual([1]);
});

test("a counted loop is not rotated, and a test of an invariant does not split it", async () => {
  const rir = program(`
  br loop(0)
loop(%i: i32):
  %more = i32.lt_u %i, 10
  br_if %more, body, exit
body:
  br_if %x, extra, latch
extra:
  call $log, %i
  br latch
latch:
  %next = i32.add %i, 1
  br loop(%next)
exit:
  return %i`);
  await check(rir, [[0], [1]], { fires: false });
});

test("tests of a counter do not peel its loop", async () => {
  const rir = program(`
  br loop(0)
loop(%i: i32):
  %isFirst = i32.eqz %i
  br_if %isFirst, first, rest
first:
  call $log, 100
  br latch
rest:
  %isSecond = i32.eq %i, 1
  br_if %isSecond, second, latch
second:
  call $log, 200
  br latch
latch:
  %next = i32.add %i, 1
  %more = i32.lt_u %next, %x
  br_if %more, loop(%next), done
done:
  return 7`);
  await check(rir, [[0], [1], [2], [5]], { fires: false });
});

test("the test before an inner loop's remainder stays where the loop passes look for it", async () => {
  const nest = (bound) =>
    program(`
  br outer(0)
outer(%i: i32):
  %bound = ${bound}
  %isShort = i32.eqz %bound
  br_if %isShort, between, inner(0)
inner(%j: i32):
  call $log, %j
  %nextJ = i32.add %j, 1
  %again = i32.lt_u %nextJ, 3
  br_if %again, inner(%nextJ), between
between:
  %isEmpty = i32.eqz %bound
  br_if %isEmpty, latch, remainder
remainder:
  call $log, 100
  br latch
latch:
  %next = i32.add %i, 1
  %more = i32.lt_u %next, %x
  br_if %more, outer(%next), done
done:
  return 7`);
  await check(nest("i32.sub %x, %i"), [[1], [4]], { fires: false });
  expect(threadsOf(await check(nest("i32.load %i"), [[1], [4]]))).toBeGreaterThan(0);
});
