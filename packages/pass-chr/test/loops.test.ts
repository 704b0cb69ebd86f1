import { expect, test } from "vitest";
import { bothWays, check, program, trapIf, upTo } from "./support.js";

/** `for (i = from; i < %y; i += step)`, with %i in the body. */
const loop = (body: string, { from = "%x", step = "1", test = "i32.lt_s %i, %y" } = {}) => `
  br head(${from})
head(%i: i32):
  %more = ${test}
  br_if %more, body, done
body: ${body}
  %next = i32.add %i, ${step}
  br head(%next)
done:
  return %i`;

const guarded = (kind: string, checks: number, loads: number) =>
  `guarded-${kind}: one guard before the loop replaces ${checks} of its checks${loads ? ` and ${loads} of its loads` : ""}`;

async function expectGuard(rir: string, calls, applied: string, settings = {}) {
  const result = await check(rir, calls, settings);
  expect(result).toMatchObject({ applied: [applied], guards: bothWays });
  expect(new Set(result.endings)).toEqual(new Set(["returned", "trapped"]));
}

const checkedStore = `${trapIf(1, "i32.ge_u %i, %z")}\n i32.store8 offset=100 %i, 7`;
const spans = [-1, 0, 3].flatMap((x) => [0, 9, 10, 11, 12].map((y) => [x, y, 10]));

test.each([
  ["up", {}],
  ["by twos", { step: "2" }],
  ["down", { from: "%y", step: "-1", test: "i32.ge_s %i, %x" }],
  ["to an equal end", { from: "0", test: "i32.ne %i, %y" }],
])("a check on a counter that goes %s becomes one guard", async (_, shape) => {
  await expectGuard(program(loop(checkedStore, shape)), spans, guarded("checks", 1, 0));
});

test("a step known only at run time may be huge, or negative", async () => {
  const calls = [1, 3, 9, 0x7fffffff, -1].flatMap((x) => [9, 14].map((y) => [x, y, 10]));
  await expectGuard(program(loop(checkedStore, { from: "1", step: "%x" })), calls, guarded("checks", 1, 0));
});

test("an index that wraps around to a small number is still checked", async () => {
  const body = `\n %at = i32.mul %i, 0x40000000${trapIf(1, "i32.ge_u %at, %z")}\n global.set $state, %i`;
  const calls = [1, 2, 3, 5].flatMap((y) => [1, 0x40000001, -1].map((z) => [0, y, z]));
  await expectGuard(program(loop(body)), calls, guarded("checks", 1, 0));
});

test("one guard serves a whole nest", async () => {
  const body = `
  br row(0)
row(%j: i32):
  %base = i32.mul %i, %x
  %at = i32.add %base, %j ${trapIf(1, "i32.ge_u %at, %z")}
  i32.store8 %at, 1
  %j2 = i32.add %j, 1
  %again = i32.lt_s %j2, %x
  br_if %again, row(%j2), rest
rest:`;
  const calls = [1, 4].flatMap((x) => [11, 12, 13].map((z) => [x, 3, z]));
  await expectGuard(program(loop(body, { from: "0" })), calls, guarded("checks", 1, 0));
});

test("a check after an inner loop is not taken to be skipped at times", async () => {
  const body = `
  br inner(0)
inner(%j: i32):
  %j2 = i32.add %j, 1
  %again = i32.lt_s %j2, %i
  br_if %again, inner(%j2), rest
rest:${checkedStore}`;
  await expectGuard(program(loop(body)), spans, guarded("checks", 1, 0));
});

test("a masked index is in range if the mask is", async () => {
  const body = `\n %square = i32.mul %i, %i\n %at = i32.and %square, 15${trapIf(1, "i32.ge_u %at, %z")}`;
  const calls = [9, 10, 15, 16].map((z) => [0, 20, z]);
  await expectGuard(program(loop(body)), calls, guarded("checks", 1, 0));
});

test("a check of the sign and the end in one becomes a guard", async () => {
  const body = `\n %sign = i32.shr_u %i, 31\n %beyond = i32.gt_s %i, %z${trapIf(1, "i32.or %sign, %beyond")}`;
  await expectGuard(program(loop(body)), spans, guarded("checks", 1, 0));
});

test("a global may be the index, and holds what it did at a trap", async () => {
  const body = `
  %at = global.get $state
  %inside = i32.lt_u %at, %z
  br_if %inside, fits, full
full:
  unreachable
fits:
  %after = i32.add %at, 1
  global.set $state, %after
  %seen = global.get $state
  i32.store8 %at, %seen`;
  const rir = program(`\n global.set $state, %x${loop(body, { from: "0" })}`);
  await expectGuard(rir, spans, guarded("checks", 1, 0));
});

/** An array is a pointer and a length. */
const storeInto = (array: string, index: string, value: string) => `
  %length = i32.load offset=4 ${array} ${trapIf(1, `i32.ge_u ${index}, %length`)}
  %data = i32.load ${array}
  %bytes = i32.shl ${index}, 2
  %address = i32.add %data, %bytes
  i32.store %address, ${value}`;
const setter = `func $set(%array: i32, %index: i32, %value: i32) {${storeInto("%array", "%index", "%value")}\n return\n}`;
const array = (header: number, data: number, length: number, end = 8) => ({
  args: [0, end, header],
  writes: [{ address: header, words: [data, length] }],
});
const arrays = [
  ...[7, 8, 9].map((length) => array(64, 256, length)),
  // The elements lie over the array's own length, or its pointer.
  ...upTo(10).map((k) => array(64, 72 - 4 * k, 8)),
  array(64, 65528, 8),
  // The header is out of bounds, which shows only if the loop runs.
  { args: [0, 0, 65532] },
  { args: [0, 1, 65532] },
];

test("a pointer and a length are loaded once, unless a store can reach them", async () => {
  await expectGuard(program(loop(storeInto("%z", "%i", "2"))), arrays, guarded("loads", 1, 2));
});

test("checks in accessors are found, also through a wrapper", async () => {
  const wrapper = "func $put(%a: i32, %k: i32) {\n call $set, %a, %k, 2\n return\n}";
  await expectGuard(program(loop("\n call $set, %z, %i, 2"), setter), arrays, guarded("accessors", 1, 2));
  await expectGuard(program(loop("\n call $put, %z, %i"), `${setter}\n${wrapper}`), arrays, guarded("accessors", 1, 2));
});

test("what an inlined accessor throws is still caught", async () => {
  const body = "\n call $set, %z, %i, 2 to () ok catch $fault (%p) done\nok:";
  const rir = program(loop(body), setter.replace("unreachable", "throw $fault, %index"));
  expect((await check(rir, arrays)).applied).toEqual([expect.stringMatching(/^guarded-accessors/)]);
});

test("a shadow stack that accessors use is left as it was at a trap", async () => {
  const framed = `func $put(%a: i32, %k: i32) {
  %top = global.get $stack
  %frame = i32.sub %top, 4
  global.set $stack, %frame
  i32.store %frame, %k
  call $set, %a, %k, 2
  %now = global.get $stack
  %popped = i32.add %now, 4
  global.set $stack, %popped
  return
}
global $stack mut i32 = i32.const 4096
export "stack" global $stack`;
  const rir = program(loop("\n call $put, %z, %i\n call $put, %z, 0"), `${setter}\n${framed}`);
  await expectGuard(rir, [...arrays, array(4080, 256, 8)], guarded("accessors", 2, 2));
});

test("a check on an index from memory stays, but its bound is loaded once", async () => {
  const body = `\n %k = i32.load8_u offset=512 %i${storeInto("%z", "%k", "%i")}`;
  const calls = arrays.map((call, k) => ({ ...call, writes: [...(call.writes ?? []), { address: 512, words: [k] }] }));
  await expectGuard(program(loop(body)), calls, guarded("loads", 0, 2));
});

test.each([
  ["a call", "call $log, %i"],
  ["a bulk store", "memory.fill 68, 0, %x"],
  ["growth", "%old = memory.grow %x"],
])("a length is loaded again after %s", async (_, statement) => {
  const rir = program(loop(`${storeInto("%z", "%i", "2")}\n ${statement}`));
  expect((await check(rir, arrays, { fires: false })).missed).toContain("loop-calls");
});

test("a length in a shared memory is loaded every time", async () => {
  const rir = program(loop(storeInto("%z", "%i", "2"))).replace("$memory 1", "$memory 1 1 shared");
  const { applied } = await check(rir, [[0, 0, 0]], { fires: false, options: { force: true }, checks: [] });
  expect(applied).toEqual([]);
});

test("a loop that is too short, or whose count is unknown, is left alone", async () => {
  const short = program(
    loop(`\n %by = i32.mul %i, %x\n %at = i32.add %by, %y${trapIf(1, "i32.ge_u %at, %z")}`, {
      from: "0",
      test: "i32.lt_s %i, 2",
    }),
  );
  expect((await check(short, spans, { fires: false })).missed).toContain("loop-too-short");
  const unknown = program(loop(checkedStore, { test: "i32.load8_u offset=8 %i" }));
  expect((await check(unknown, spans, { fires: false })).missed).toContain("loop-bounds-unknown");
  await check(program(loop(checkedStore)), spans, { fires: false, options: { loops: false } });
});

test("many checks in a long body become one test in it", async () => {
  const step = (k) => `
  %i${k} = i32.add %i, ${k} ${trapIf(k + 1, `i32.ge_u %i${k}, %z`)}
  %v${k} = i32.load8_u %i${k}
  %w${k} = i32.add %v${k}, ${k}
  i32.store8 offset=100 %i${k}, %w${k}`;
  const rir = program(loop(upTo(8).map(step).join(""), { step: "8" }));
  await expectGuard(rir, spans, "merged-branches: merged 8 conditions into one test");
});

test("a loop that only repeats when its accessor throws is left alone if that cannot happen", async () => {
  const body = "\n call $set, %z, %i, 2 to () done catch_all (%caught) retry\nretry:";
  expect((await check(program(loop(body), setter), arrays, { fires: false })).missed).toContain("loop-shape");
});

test("a high power of a long sum is not multiplied out", async () => {
  const sum = upTo(20).map((k) => `\n %t${k} = i32.load offset=${4 * k} 0\n %s${k + 1} = i32.add %s${k}, %t${k}`);
  const body = `
  %square = i32.mul %i, %i
  %cube = i32.mul %square, %i
  %power = i32.mul %cube, %cube ${trapIf(1, "i32.ge_u %power, %z")}`;
  const rir = program(`\n %s0 = i32.add %x, 1${sum.join("")}${loop(body, { from: "%s20" })}`);
  expect((await check(rir, spans, { fires: false })).missed).toContain("loop-bounds-unknown");
});

test("a loop that is too large to look at says so", async () => {
  const filler = upTo(400).map((k) => `\n br step${k}\nstep${k}:`);
  const rir = program(loop(checkedStore + filler.join("")));
  expect((await check(rir, spans, { fires: false })).missed).toContain("loop-too-large");
});
