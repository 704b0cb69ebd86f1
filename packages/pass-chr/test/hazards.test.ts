// The ways in which control height reduction has gone wrong in other compilers.
import { expect, test } from "vitest";
import { bothWays, check, NO, program, rarely, upTo, YES } from "./support.js";

const words = upTo(16).map((word) => [word, 3, 1]);
const bit = (mask: number, word = "%x") => rarely(mask, `i32.and ${word}, ${mask}`);
const force = { options: { force: true } };

async function expectBothVersions(body: string, rest = "", calls = words) {
  const result = await check(program(body, rest), calls, { ...force, checks: ["wasmtime", "v8", "relift"] });
  expect(result.guards).toEqual(bothWays);
  return result;
}

test("a value reaches the exit along some edges only, and the run is also entered from the side", async () => {
  await expectBothVersions(`
  %skip = i32.and %x, 8
  br_if %skip, middle(5), first !weights(1, 1)
first:
  %c1 = i32.and %x, 1
  br_if %c1, done(%y), work ${NO}
work:
  %early = i32.mul %y, 3
  br middle(%early)
middle(%m: i32):
  %shared = i32.add %y, 9
  %c2 = i32.and %x, 2
  br_if %c2, done(%m), last ${NO}
last:
  %late = i32.add %m, %shared
  %c4 = i32.and %x, 4
  br_if %c4, done(%shared), done(%late) ${NO}
done(%result: i32):
  return %result`);
});

test("a block in the run has a predecessor that nothing reaches", async () => {
  await expectBothVersions(`${bit(1)}
  br join(%y)
orphan:
  %lost = i32.add %y, 1
  br join(%lost)
join(%v: i32): ${bit(2)}
  return %v`);
});

test.each([
  ["always holds", 0],
  ["never holds", 1],
])("the merged test is a constant that %s", async (_, value) => {
  const body = `${rarely(1, `i32.const ${value}`)}${rarely(2, "i32.and %x, 0")}${rarely(3, "i32.const 0")}\n return 0`;
  expect((await check(program(body), words, force)).applied).not.toEqual([]);
});

test("a run inside a handler leaves the caught exception fit to be thrown again", async () => {
  const thrower = "func $raise(%v: i32) {\n throw $fault, %v\n}";
  const { endings } = await expectBothVersions(
    `
  call $raise, %x to () done catch_all (%caught) handler(%caught)
handler(%exception: exnref): ${bit(1)}${bit(2)}
  %c4 = i32.and %x, 4
  br_if %c4, done, again ${NO}
again:
  throw_ref %exception
done:
  return 0`,
    thrower,
  );
  expect(new Set(endings)).toEqual(new Set(["threw", "returned"]));
});

test("a call with a handler in the middle of a run is caught in both versions", async () => {
  const callee = `func $maybe(%v: i32) -> i32 {
  %c = i32.and %v, 8
  br_if %c, bad, good
bad:
  throw $fault, %v
good:
  return %v
}`;
  await expectBothVersions(
    `${bit(1)}
  call $maybe, %x to (%r) ok(%r) catch $fault (%p) failed(%p)
ok(%got: i32): ${bit(2)}
  return %got
failed(%payload: i32):
  %negated = i32.sub 0, %payload
  return %negated`,
    callee,
  );
});

test("an operand that two conditions share is defined before both, and before its other users", async () => {
  await expectBothVersions(`${bit(1)}
  %shared = i32.add %x, %z
  i32.store 8, %shared
  %twice = i32.mul %shared, %shared ${bit(2, "%twice")}${bit(4, "%shared")}
  %sum = i32.add %shared, %twice
  return %sum`);
});

test("a value feeds a merge at the exit and is also used on its own", async () => {
  await expectBothVersions(`${bit(1)}
  %v = i32.load8_u %y
  %w = i32.add %v, %x
  %c2 = i32.and %x, 2
  br_if %c2, done(7), done(%w) ${NO}
done(%merged: i32):
  %result = i32.mul %merged, %w
  return %result`);
});

test("values from both versions feed the loop's back edge", async () => {
  const body = `
  br loop(0, 1)
loop(%i: i32, %total: i32):
  %c1 = i32.and %i, 4
  br_if %c1, rare, join(%total) ${NO}
rare:
  %tripled = i32.mul %total, 3
  br join(%tripled)
join(%joined: i32):
  %sum = i32.add %joined, %i ${bit(8, "%i")}
  %next = i32.add %i, 1
  %more = i32.lt_u %next, %x
  br_if %more, loop(%next, %sum), done
done:
  return %sum`;
  const { guards } = await check(program(body), words, { options: { force: true, loops: false } });
  expect(guards).toEqual(bothWays);
});

test("the test comes before the selects that it decides, though the branch comes after them", async () => {
  await expectBothVersions(`
  %s1 = i32.and %x, 1
  %v1 = select 11, %y, %s1 ${NO}
  i32.store 0, %v1
  %s2 = i32.and %x, 2
  %v2 = select %v1, 22, %s2 ${YES} ${bit(4)}
  return %v2`);
});

test("two runs need the same instruction", async () => {
  const { applied } = await expectBothVersions(`${bit(1)}
  %both = i32.xor %x, %y ${bit(2, "%both")}
  %pinned = i32.div_u %y, %z ${bit(16, "%pinned")}${bit(4, "%both")}
  %late = i32.rem_u %y, %z ${bit(32, "%late")}${bit(8, "%both")}
  return %both`);
  expect(applied).not.toEqual([]);
  const split = `${bit(1)}
  %both = i32.xor %x, %y ${bit(2, "%both")}
  %pinned = i32.div_u %y, %z
  %mixed = i32.add %pinned, %both ${bit(4, "%mixed")}${bit(8, "%mixed")}
  return %both`;
  expect((await expectBothVersions(split)).applied).toHaveLength(2);
});

test.each([20, 5000])("a condition with %i levels of shared operands takes no exponential time", async (depth) => {
  const chain = upTo(depth).map((k) => `\n %d${k + 1} = i32.add %d${k}, %d${k}`);
  await expectBothVersions(`\n %d0 = i32.or %x, 0${bit(1)}${bit(2)}${chain.join("")}${rarely(3, `i32.eq %d${depth}, 1`)}
  return 0`);
});

test("weights of zero and zero say nothing", async () => {
  const body = [1, 2, 4].map((mask) => rarely(mask, `i32.and %x, ${mask}`, "!weights(0, 0)")).join("");
  for (const count of ["", "!count(1000) "]) {
    const rir = program(`${body}\n return 0`).replace("-> i32 {", `-> i32 ${count}{`);
    expect((await check(rir, words, { ...force, fires: false })).missed).toEqual(["no-bias-known"]);
  }
});

test.each([
  ["i32.trunc_f32_s %float", false],
  ["i32.div_u 100, %y", false],
  ["i32.rem_s 100, %y", false],
  ["i32.div_s %y, -1", false],
  ["i32.trunc_sat_f32_s %float", true],
  ["i32.div_u %y, 7", true],
])("%s is computed early: %s", async (operation, fires) => {
  const body = `
  %float = f32.reinterpret_i32 %z
  br_if %x, out, on ${NO}
on:
  %value = ${operation} ${rarely(2, "i32.eq %value, 12345")}
  return %value
out:
  return -1`;
  const nan = 0x7fc00000;
  const calls = [0, 1].flatMap((x) => [0, 5, -(2 ** 31)].flatMap((y) => [0, nan].map((z) => [x, y, z])));
  const { missed } = await check(program(body), calls, { ...force, fires });
  expect(missed).toEqual(fires ? [] : ["condition-may-trap"]);
});

test("weights on a jump or a call do not make it a condition", async () => {
  await expectBothVersions(`${bit(1)}
  br on !weights(9999)
on:
  call $log, %x to () ok catch_all failed ${YES}
ok: ${bit(2)}
  return 0
failed:
  return 1`);
});

test.each([
  ["an offset vouches for a sum that reaches the same bytes", "offset=4 %y", "%sum", true],
  ["a sum, which may wrap, does not vouch for an offset", "%sum", "offset=4 %y", false],
])("%s", async (_, first, second, merges) => {
  const body = `
  %sum = i32.add %y, 4
  %first = i32.load ${first} ${bit(1)}
  %second = i32.load8_u ${second} ${bit(2, "%second")}
  return %first`;
  const calls = [0, 1].flatMap((x) => [-4, 8, 65528, 65529].map((y) => [x, y, 0]));
  const { applied, missed } = await check(program(body), calls, { ...force, fires: merges });
  expect(applied).toEqual(merges ? ["merged-reads: merged 2 conditions into one test"] : []);
  expect(missed.includes("condition-may-trap")).toBe(!merges);
});
