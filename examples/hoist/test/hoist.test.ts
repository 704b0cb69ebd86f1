import { fuzzPass, testPass } from "@reknit/fuzz";
import { expect, test } from "vitest";
import hoist from "../dist/index.js";

/** Sums what `body` leaves in %step, %n times. */
const loop = (body) => `
memory $m 1
global $seen mut i32 = i32.const 0
export "memory" memory $m
export "seen" global $seen
export "f" func $f
func $f(%p: i32, %n: i32) -> i32 {
entry:
  br_if %n, loop(%n, 0), done(0)
loop(%left: i32, %sum: i32):
  ${body.join("\n")}
  %total = i32.add %sum, %step
  %fewer = i32.sub %left, 1
  br_if %fewer, loop(%fewer, %total), done(%total)
done(%result: i32):
  return %result
}`;
const calls = [
  [8, 5],
  [8, 0],
  [65535, 0],
  [65535, 2],
].map((args) => ({ name: "f", args }));

test("an invariant load moves, and still traps only if the loop is entered", async () => {
  const { rir, outcomes } = await testPass(hoist, {
    rir: loop(["%word = i32.load %p", "%step = i32.xor %word, 3"]),
    calls,
  });
  expect(rir).toMatch(/i32\.load[\s\S]*i32\.xor[\s\S]*\nloop\(/);
  expect(outcomes.map(({ kind }) => kind)).toEqual(["returned", "returned", "returned", "trapped"]);
});

test.each([
  ["the loop stores", ["%step = i32.load %p", "i32.store 8, %left"]],
  ["a write must happen before it can trap", ["global.set $seen, %left", "%step = i32.load %p"]],
  [
    "it does not always run",
    ["br_if %sum, read, next(0)", "read:", "%w = i32.load %p", "br next(%w)", "next(%step: i32):"],
  ],
])("a load stays when %s", async (_, body) => {
  await testPass(hoist, { rir: loop(body), calls, fires: false });
});

test("random programs behave the same", async () => {
  const { fired } = await fuzzPass(hoist, { cases: 150 });
  expect(fired.hoist).toBeGreaterThan(15);
});
