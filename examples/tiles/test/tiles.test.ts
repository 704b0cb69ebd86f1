import { fuzzPass, generators, testPass } from "@reknit/fuzz";
import { expect, test } from "vitest";
import tiles from "../dist/index.js";

const transpose = `
memory $m 1
export "memory" memory $m
export "f" func $f
func $f(%to: i32, %from: i32, %n: i32) {
  br row(0)
row(%i: i32):
  br column(0)
column(%j: i32):
  %a = i32.mul %i, %n
  %b = i32.add %a, %j
  %source = i32.add %from, %b
  %c = i32.mul %j, %n
  %d = i32.add %c, %i
  %target = i32.add %to, %d
  %byte = i32.load8_u %source
  i32.store8 %target, %byte
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %n
  br_if %across, column(%right), next
next:
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %n
  br_if %down, row(%below), done
done:
  return
}`;

test("a transpose runs in tiles, unless its arrays overlap or end outside the memory", async () => {
  const calls = [
    [0, 20000, 37],
    [0, 100, 37],
    [65000, 0, 37],
  ].map((args) => ({ name: "f", args }));
  const { guards, outcomes } = await testPass(tiles, { rir: transpose, calls, fill: "random" });
  expect(guards).toEqual({ fast: true, fallback: true });
  expect(outcomes.map(({ kind }) => kind)).toEqual(["returned", "returned", "trapped"]);
});

test("random nests behave the same", async () => {
  const { fired } = await fuzzPass(tiles, { cases: 40, options: { size: 3 }, generators: [generators.nests] });
  expect(fired.tiles).toBeGreaterThan(0);
});
