// Loops that arrive without a plain counter.
import { expect, test } from "vitest";
import { A, B, check } from "./harness.js";

/** `ending` ends the inner loop. */
const nest = (ending) => `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%a: i32, %limit: i32, %last: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  br row(0)
row(%i: i32):
  %start = i32.mul %i, %cols
  %index = i32.add %start, %j
  %at = i32.add %a, %index
  i32.store8 %at, %i
  ${ending}
next:
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %cols
  br_if %across, column(%right), done
done:
  return
}`;

test.each([
  ["adds a comparison", "i32.ge_u", "%step = i32.lt_u %i, %last\n %below = i32.add %i, %step"],
  ["selects the last index", "i32.eq", "%step = i32.add %i, 1\n %below = select %last, %step, %isLast"],
])("an inclusive range that %s", async (_, comparison, step) => {
  const rir = nest(`%isLast = ${comparison} %i, %last
  br_if %isLast, next, latch
latch:
  ${step}
  %isOver = i32.gt_u %below, %limit
  br_if %isOver, next, row(%below)`);
  const guardsFor = async (limit) => (await check({ rir, args: [[A, limit, 9, 7]] })).guards;
  expect(await guardsFor(9)).toEqual({ fast: true, fallback: false });
  expect(await guardsFor(8)).toEqual({ fast: false, fallback: true });
});

test("a step that a different test decides is no counter", async () => {
  const rir = nest(`%isLast = i32.ge_u %i, %last
  br_if %isLast, next, latch
latch:
  %isEarly = i32.lt_u %i, 3
  %one = i32.add %i, 1
  %two = i32.add %i, 2
  %below = select %one, %two, %isEarly
  %isOver = i32.gt_u %below, %limit
  br_if %isOver, next, row(%below)`);
  const { codes } = await check({ rir, args: [[A, B, 9, 7]], options: { force: true }, fires: false });
  expect(codes).toEqual(["unknown-trip-count"]);
});

test("a step that is worked out in one arm of a branch is not taken out of it", async () => {
  const rir = nest(`%isLast = i32.ge_u %i, %last
  br_if %isLast, merge(%i), step
step:
  %more = i32.add %i, 1
  br merge(%more)
merge(%below: i32):
  br_if %isLast, next, latch
latch:
  %isOver = i32.gt_u %below, %limit
  br_if %isOver, next, row(%below)`);
  const { codes } = await check({ rir, args: [[A, B, 9, 7]], options: { force: true }, fires: false });
  expect(codes).toEqual(["unknown-trip-count"]);
});
