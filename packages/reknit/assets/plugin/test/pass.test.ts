import assert from "node:assert/strict";
import { test } from "node:test";
import { fuzzPass, testPass } from "@reknit/fuzz";
import pass from "../index.js";

const times = (factor: number): string => `
export "f" func $f
func $f(%x: i32) -> i32 {
  %y = i32.mul %x, ${factor}
  return %y
}`;
const calls = [0, 5, -1, 0x7fffffff].map((x) => ({ name: "f", args: [x] }));

// testPass verifies the result, runs the module before and after, and fails unless the pass fired.
test("a power of two becomes a shift", async () => {
  const { rir } = await testPass(pass, { rir: times(8), calls });
  assert.match(rir, /i32\.shl %x, 3/);
});

test("other factors stay", async () => {
  await testPass(pass, { rir: times(6), calls, fires: false });
});

test("random programs behave the same", async () => {
  await fuzzPass(pass, { cases: 100 });
});
