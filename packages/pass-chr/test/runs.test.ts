import { PassManager, parseModule } from "@reknit/ir-core";
import chr from "@reknit/pass-chr";
import { expect, test } from "vitest";
import { bothWays, check, NO, program, rarely, trapIf, upTo, YES } from "./support.js";

const words = upTo(32).map((word) => [word, 3, 0]);
const bits = (...masks: number[]) => masks.map((mask) => rarely(mask, `i32.and %x, ${mask}`)).join("");
const merged = (count: number, kind = "branches") => `merged-${kind}: merged ${count} conditions into one test`;

/** Checks that the pass does exactly this, and that the calls go down both versions. */
async function expectMerge(body: string, applied: string[], calls = words, options = {}) {
  const result = await check(program(body), calls, { options });
  expect(result).toMatchObject({ applied, guards: bothWays });
  return result;
}

async function expectRefusal(body: string, code: string, calls = words, options = {}) {
  expect((await check(program(body), calls, { fires: false, options })).missed).toContain(code);
}

test("bit tests of both polarities fold into one mask and one comparison", async () => {
  const body = `${rarely(1, "i32.and %x, 1", YES)} ${bits(4)}
  %high = i32.shr_u %x, 3 ${rarely(8, "i32.and %high, 1", YES)}
  return %x`;
  const { rir } = await expectMerge(body, [merged(3)]);
  expect(rir).toMatch(/(%\w+) = i32.and %x, 13\n\s+%\w+ = i32.eq \1, 9\n/);
});

test("the merged test is weighted by the joint probability", async () => {
  const { rir } = await expectMerge(`${bits(1, 2, 4)}\n return 0`, [merged(3)]);
  expect(rir).toMatch(/!weights\((9997, 3|3, 9997)\) !guard/);
});

test("nested ifs merge with the one around them", async () => {
  const body = `${rarely(1, "i32.and %x, 1")}
  %outer = i32.and %x, 16
  br_if %outer, inside, done ${YES}
inside: ${bits(2, 4)}
  br done
done:
  return %y`;
  await expectMerge(body, [merged(4)]);
});

test("a chain of exits to one join keeps the work that was done before each", async () => {
  const step = (k) => `
  %i${k} = i32.add %x, ${k}
  %out${k} = i32.ge_u %i${k}, %y
  br_if %out${k}, done(${k}), next${k} ${NO}
next${k}:
  i32.store8 offset=${k} %z, %i${k}`;
  const body = `${upTo(5).map(step).join("")}\n br done(9)\ndone(%result: i32):\n return %result`;
  const calls = [-5, -3, -1, ...upTo(12)].flatMap((x) => [10, -1].map((length) => [x, length, 64]));
  await expectMerge(body, [merged(5)], calls);
});

test("if-else diamonds merge, and their values meet again", async () => {
  const diamond = (k) => `
  %c${k} = i32.and %x, ${1 << k}
  br_if %c${k}, then${k}, else${k} ${k % 2 ? YES : NO}
then${k}:
  %a${k} = i32.mul %v${k}, 7
  br join${k}(%a${k})
else${k}:
  %b${k} = i32.sub %v${k}, %x
  br join${k}(%b${k})
join${k}(%v${k + 1}: i32):`;
  await expectMerge(`\n %v0 = i32.add %y, 1${upTo(3).map(diamond).join("")}\n return %v3`, [merged(3)]);
});

const choose = (k, condition = `i32.and %x, ${1 << k}`) => `
  %s${k} = ${condition}
  %other${k} = i32.mul %v${k}, ${k + 3}
  %v${k + 1} = select %other${k}, %v${k}, %s${k} ${NO}`;

test("selects merge alone, and with branches on the same condition", async () => {
  const start = "\n %v0 = i32.add %y, 1";
  const selects = upTo(3).map((k) => choose(k));
  await expectMerge(`${start}${selects.join("")}\n return %v3`, [merged(3, "selects")]);
  await expectMerge(`${start}${bits(1)}${selects[0]}${selects[1]}${bits(8)}\n return %v2`, [merged(4, "selects")]);
});

test("a condition may depend on a select that the same test decides", async () => {
  const body = `\n %v0 = i32.or %x, 0${choose(0)}${rarely(2, "i32.and %v1, 2")}${rarely(4, "i32.and %v1, 4")}\n return %v1`;
  await expectMerge(body, [merged(3, "selects")], words, { force: true });
});

test("a select that cannot move is left in the copy, and the rest merge", async () => {
  const body = `\n %v0 = i32.add %y, 1${bits(1)}${choose(0, "i32.div_u %z, %y")}${bits(2, 4)}\n return %v1`;
  const { endings } = await expectMerge(body, [merged(3)], [...words, [0, 3, 9], [1, 0, 9]]);
  expect(endings.at(-1)).toBe("trapped");
});

test("a run splits where a word is loaded again after a call", async () => {
  const tests = (word, first) => [1, 2, 4].map((mask) => rarely(first + mask, `i32.and ${word}, ${mask}`)).join("");
  const body = `${tests("%x", 10)}
  call $log, 0
  %again = i32.load8_u %y ${tests("%again", 20)}
  return 0`;
  const calls = upTo(8).map((k) => ({ args: [k & 3, 8, 0], writes: [{ address: 8, words: [k >> 1] }] }));
  await expectMerge(body, [merged(3), merged(3)], calls);
});

test("unbiased branches and calls inside a run are copied", async () => {
  const body = `${bits(1, 2)}${rarely(99, "i32.and %x, 16", "!weights(5, 5)")}\n call $log, %x${bits(4, 8)}\n return 0`;
  await expectMerge(body, [merged(4)]);
});

test("a run in an unbiased arm of another run is merged in a later round, up to the copy limit", async () => {
  const inner = [1, 2, 4].map((mask) => rarely(100 + mask, `i32.and %y, ${mask}`)).join("");
  const body = `${bits(1, 2)}
  br_if %z, arm, join !weights(5, 5)
arm: ${inner}
  br join
join: ${bits(4, 8)}
  return 0`;
  const calls = upTo(32).map((k) => [k & 5, k & 2, k & 8]);
  const counts = [];
  for (const dupThreshold of [1, 3]) {
    counts.push((await check(program(body), calls, { options: { dupThreshold } })).applied.length);
  }
  expect(counts[0]).toBe(1);
  expect(counts[1]).toBeGreaterThan(1);
});

test("checks that each end in their own trap merge with no weights, and fail in the same state", async () => {
  const step = (k) => `\n %i${k} = i32.add %x, ${k}${trapIf(k + 1, `i32.ge_u %i${k}, %y`)}\n i32.store8 %i${k}, 7`;
  const calls = [-4, -2, ...upTo(12)].flatMap((x) => [10, -1].map((length) => [x, length, 0]));
  const { endings } = await expectMerge(`${upTo(6).map(step).join("")}\n return 0`, [merged(6)], calls);
  expect(new Set(endings)).toEqual(new Set(["returned", "trapped"]));
});

test.each([
  ["a throw", "throw $fault, %x", ""],
  ["a call that never returns", "call $die\n br NEXT", "func $die() {\n call $log, 0\n unreachable\n}"],
])("a path that ends in %s is rare", async (_, failure, rest) => {
  const step = (k) => `
  %c${k} = i32.and %x, ${1 << k}
  br_if %c${k}, fail${k}, next${k}
fail${k}:
  ${failure.replace("NEXT", `next${k}`)}
next${k}:`;
  const result = await check(program(`${upTo(4).map(step).join("")}\n return 0`, rest), words);
  expect(result).toMatchObject({ applied: [merged(4)], guards: bothWays });
});

test("limits on one number fold into one comparison", async () => {
  const body = `${rarely(1, "i32.lt_s %x, 48")}${rarely(2, "i32.gt_s %x, 57")}${rarely(3, "i32.gt_u %x, 99")}\n return 0`;
  const calls = [-1, 47, 48, 57, 58, 100, -(2 ** 31)].map((x) => [x, 0, 0]);
  expect((await expectMerge(body, [merged(3)], calls)).rir).toMatch(/i32.(lt|ge)_u %\w+, 10\n/);
});

test.each([
  ["a range of cases", "[1, 0, 0, 0, 2]"],
  ["scattered cases", "[0, 1, 0, 2, 0, 1]"],
  ["the default", "[1, 2, 0, 1, 0]"],
  ["the default, with many other cases", "[1, 2, 0, 1, 0, 2, 1, 0]"],
])("a br_table that is biased to %s merges", async (_, cases) => {
  const body = `${bits(1, 2)}
  br_table ${cases}, %y, usual, other, done(2) !weights(9998, 1, 1)
usual: ${bits(4)}
  br done(0)
other:
  br done(1)
done(%way: i32):
  return %way`;
  const calls = [-1, 32, 34, ...upTo(7)].flatMap((y) => [0, 4].map((x) => [x, y, 0]));
  const { applied, guards } = await check(program(body), calls, { options: { force: true } });
  expect(applied).toEqual([expect.stringMatching(/^merged-tables: merged 4/)]);
  expect(guards).toEqual(bothWays);
});

const corners = upTo(8).map((k) => [k & 1, k & 2, k & 4]);

test("unrelated conditions merge", async () => {
  const body = ["%x", "%y", "%z"].map((word, k) => rarely(k, `i32.ne ${word}, 0`)).join("");
  await expectMerge(`${body}\n return 0`, [merged(3)], corners);
});

test("float, vector and conversion operations are computed early", async () => {
  const body = `${bits(1)}
  %f = f32.convert_i32_s %y
  %ratio = f32.div %f, %f ${rarely(2, "f32.ge %ratio, 0.5", YES)}
  %lanes = i32x4.splat %z
  %lane = i32x4.extract_lane lane=2 %lanes ${rarely(3, "i32.and %lane, 4")}
  return 0`;
  const { applied, guards } = await check(program(body), corners, { options: { force: true } });
  expect({ applied, guards }).toEqual({ applied: [expect.stringContaining("merged 3")], guards: bothWays });
});

const field = (k, offset) => `\n %f${k} = i32.load offset=${offset} %x${rarely(k, `i32.ne %f${k}, 0`)}`;
const records = [0, 1, 2, 3].map((k) => ({ args: [16, 16, 0], writes: [{ address: 16 + 4 * k, words: [1] }] }));
const atTheEnd = [65520, 65528, 65532].map((x) => [x, 16, 0]);

test("a load is made early if a load further on has shown it to be in bounds", async () => {
  const body = `${field(1, 8)}\n i32.store offset=12 %x, 5${field(2, 4)}${field(3, 0)}\n return 0`;
  await expectMerge(body, [merged(3, "reads")], [...records, ...atTheEnd]);
});

test("a load just beyond one that succeeded is made early, unless a page ends in between", async () => {
  const body = `${upTo(4)
    .map((k) => field(k, 4 * k))
    .join("")}\n return 0`;
  const edges = [65468, 65469, 65520, 65521, 65528, 65532].map((x) => [x, 0, 0]);
  await expectMerge(body, ["merged-reads: merged 4 conditions into 2 tests"], [...records, ...edges]);
});

test("several values that a number must not have become one look-up", async () => {
  for (const values of [
    [9, 13, 34, 38, 60, 62],
    [1000, 1003, 1009, 1020, 1040, 1063],
  ]) {
    const body = values.map((value) => rarely(value, `i32.eq %x, ${value}`)).join("");
    const calls = values.flatMap((value) => [0, 1, 64, -64].map((distance) => [value + distance, 0, 0]));
    await expectMerge(`${body}\n return 0`, [merged(6)], calls);
  }
});

test.each([
  ["may trap", `${field(1, 0)}${field(2, 68)}`, "condition-may-trap"],
  ["a store may change", `${field(1, 8)}\n i32.store %y, 5${field(2, 0)}`, "condition-may-change"],
  ["a store overlaps", `${field(1, 8)}\n i32.store8 offset=3 %x, 5${field(2, 0)}`, "condition-may-change"],
  ["a call may change", `${field(1, 8)}\n call $log, 0${field(2, 0)}`, "condition-may-change"],
])("a load that %s stays", async (_, body, code) => {
  await expectRefusal(`${body}\n return 0`, code, [...records, ...atTheEnd], { force: true });
});

test("a load from a shared memory stays", async () => {
  const rir = program(`${field(1, 8)}${field(2, 0)}\n return 0`).replace("$memory 1", "$memory 1 1 shared");
  const { missed } = await check(rir, [[16, 0, 0]], { fires: false, options: { force: true }, checks: [] });
  expect(missed).toContain("condition-may-change");
});

test("the thresholds and the cost model leave code alone, and say why", async () => {
  const weighted = (count, weights) => upTo(count).map((k) => rarely(k, `i32.and %x, ${1 << k}`, weights));
  const body = (count, weights) => `${weighted(count, weights).join("")}\n return 0`;
  await expectRefusal(body(4, ""), "no-bias-known");
  await expectRefusal(body(4, "!weights(2, 98)"), "unbiased");
  await expectMerge(body(4, "!weights(2, 98)"), [merged(4)], words, { biasThreshold: 0.95 });
  await expectRefusal(rarely(9, "i32.eqz %y", "") + body(4, NO), "alone", words, { mergeThreshold: 5 });
  await expectRefusal(body(4, "!weights(1, 99)"), "joint-probability", words, { jointThreshold: 0.99 });
  const work = upTo(200).map((k) => `\n i32.store offset=${4 * k} %y, %x`);
  await expectRefusal(`${bits(1)}${work.join("")}${bits(2)}\n return 0`, "too-much-code");
  await expectRefusal(`${rarely(1, "i32.and %x, 1", YES)}${rarely(2, "i32.and %x, 1")}\n return 0`, "contradictory");

  const cold = program(body(4, "!weights(0, 60)")).replace("-> i32 {", "-> i32 !count(60) {");
  expect((await check(cold, words, { fires: false })).missed).toEqual(["cold"]);
  expect((await check(cold, words, { options: { hotCount: 50 } })).applied).toEqual([merged(4)]);
});

test("thirty tests of 99% are not merged into one that passes 74% of the time", async () => {
  const body = upTo(30).map((k) => rarely(k, `i32.and %x, ${1 << k}`, "!weights(1, 99)"));
  const { remarks } = await check(program(`${body.join("")}\n return 0`), words);
  const odds = remarks.flatMap(({ message }) => /([\d.]+)%/.exec(message)?.[1] ?? []).map(Number);
  expect(odds.length).toBeGreaterThan(2);
  expect(Math.min(...odds)).toBeGreaterThanOrEqual(90);
});

/** Runs of four tests, which calls keep apart. */
function groups(count: number) {
  const group = (k) => `
  %w${k} = i32.load %y ${[1, 2, 4, 8].map((mask) => rarely(16 * k + mask, `i32.and %w${k}, ${mask}`)).join("")}
  call $log, 0`;
  return program(`${upTo(count).map(group).join("")}\n return 0`);
}

test("a run that the budget has refused is not asked for again in the next round", () => {
  const [module, passes] = [parseModule(groups(3)), [chr()]];
  const manager = new PassManager(module, { passes });
  let requests = 0;
  const { remarks } = manager.runFunction(passes, manager.lift(module.functions.at(-1)), () => ++requests === 1);
  expect(requests).toBe(3);
  expect(remarks.map(({ code }) => code)).toEqual(["merged-branches", "growth-budget", "growth-budget"]);
});

test("the growth budget bounds a function's copies", async () => {
  const rir = groups(300);
  const { applied, missed } = await check(rir, [[0, 0, 0]], { options: { maxGrowth: 0 }, checks: [] });
  expect(applied.length).toBeLessThan(300);
  expect(missed).toContain("growth-budget");
});
