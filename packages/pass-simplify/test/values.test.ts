import { optimize } from "@reknit/driver";
import { fuzzPass, generators } from "@reknit/fuzz";
import { parseModule } from "@reknit/ir-core";
import simplify from "@reknit/pass-simplify";
import { expect, test } from "vitest";
import { check, program } from "./support.js";

test("2 + 3 and x * 0 fold for size", async () => {
  const body = `
  %five = i32.add 2, 3
  %none = i32.mul %x, 0
  %sum = i32.add %five, %none
  return %sum`;
  expect((await check(body, { goal: "size" })).code).toMatch(/:?\s+return 5\s+}/);
});

test("Go's 64-bit address arithmetic becomes 32-bit", async () => {
  const { count } = await check(`
  %wide = i64.extend_i32_u %p
  %sum = i64.add %wide, 8
  %at = i32.wrap_i64 %sum
  return %at`);
  expect([count("i64."), count("i32.add %p, 8")]).toEqual([0, 1]);
});

test("a value stays constant around a loop whose other way is never taken", async () => {
  const { code } = await check(`
  br loop(1, 3)
loop(%mode: i32, %left: i32):
  br_if %mode, next(%mode), other
other:
  call $log, %x
  br next(0)
next(%kept: i32):
  %less = i32.sub %left, 1
  br_if %less, loop(%kept, %less), done
done:
  return %kept`);
  expect(code).toContain("loop(%left: i32):");
  expect(code).not.toContain("call");
});

test.each([
  ["i32.lt_u %x, 11", true],
  ["i32.ge_s %x, 0", true],
  ["i32.lt_u %x, 9", false],
])("under x < 10 unsigned, %s is decided: %s", async (second, fires) => {
  const body = `
  %small = i32.lt_u %x, 10
  br_if %small, inside, out
inside:
  %again = ${second}
  br_if %again, yes, out
yes:
  return 1
out:
  return 0`;
  const { count } = await check(body, { fires, calls: [0, 8, 9, 10, -1].map((x) => [0, 0, x]) });
  expect(count("br_if")).toBe(fires ? 1 : 2);
});

test("a division that traps is not folded, and stays although it is unused", async () => {
  const { count } = await check(`
  %unused = i32.div_u %p, %x
  %least = i32.shl 1, 31
  %bad = i32.div_s %least, -1
  return %bad`);
  expect([count("div_u"), count("div_s")]).toEqual([1, 1]);
});

test("a function that would gain too little keeps its code", async () => {
  const body = `
  %same = i32.add %x, 0
  call $log, %same
  return %p`;
  expect((await check(body, { options: { minGain: 50 }, fires: false })).missed).toEqual(["small-gain"]);
});

test("for speed, code that the profile never ran is left alone", async () => {
  const module = parseModule(
    program("\n  %five = i32.add 2, 3\n  return %five").replace("-> i32 {", "-> i32 !count(0) {"),
  );
  expect(optimize(module, { passes: [simplify()] }).remarks).toEqual([]);
});

test("for size, padded code is written again, and tight code is kept", async () => {
  const head = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0];
  const padded = Uint8Array.from([...head, 10, 10, 1, 8, 0, 0x41, 0x87, 0x80, 0x80, 0x80, 0, 0x0b]);
  const shrink = (input) => optimize(input, { passes: [simplify()], goal: "size" });
  const { bytes, remarks } = shrink(padded);
  expect([bytes.length, remarks.map(({ code }) => code)]).toEqual([padded.length - 4, ["re-encoded"]]);
  expect((await WebAssembly.instantiate(bytes)).instance.exports.f()).toBe(7);
  expect(shrink(bytes).bytes).toBe(bytes);
});

test("an operator with two results stays while one of them is used", async () => {
  const { count, applied, outcomes } = await check(
    `
  %wide = i64.extend_i32_u %x
  %low, %high = i64.add128 %wide, 0, 5, 0
  %chosen = select %high, %low, 0
  %result = i32.wrap_i64 %chosen
  return %result`,
    { calls: [[0, 0, 3]] },
  );
  expect([count("select"), count("add128"), applied]).toEqual([0, 1, ["algebra"]]);
  expect(outcomes).toMatchObject([{ values: [{ value: 8 }] }]);
});

test("each kind of change is made in generated programs, and does no harm", async () => {
  const own = [generators.stores, generators.algebra];
  const { applied } = await fuzzPass(simplify, { seed: 1, cases: 400, generators: own, checks: [] });
  const kinds = ["constant", "algebra", "decided-branch", "repeat", "offset", "redundant-load", "carried"];
  expect(Object.keys(applied.simplify)).toEqual(expect.arrayContaining([...kinds, "dead-store", "invariant"]));
});
