import { expect, test } from "vitest";
import { check, pairs, program } from "./support.ts";

/** A loop that calls `$fail` in round %y, and carries on if that returns zero. */
const checked = (callee: string, condition = "%stop = i32.ne %result, 0") =>
  program(
    `
  br loop(0)
loop(%i: i32):
  %fine = i32.ne %i, %y
  br_if %fine, latch, failed
failed:
  %result = call $fail, %x
  ${condition}
  br_if %stop, leave, latch
latch:
  %next = i32.add %i, 1
  %more = i32.lt_u %next, 3
  br_if %more, loop(%next), done
done:
  return 7
leave:
  return 1`,
    {
      rest: `
func $one(%v: i32) -> i32 {
  return 1
}
func $zero(%v: i32) -> i32 {
  return 0
}
func $host(i32) -> i32 import "env" "host"
func $fail(%v: i32) -> i32 {
  call $log, %v
  br_if %v, other, usual
usual:
  return 1
other:
  ${callee}
}`,
    },
  );

const calls = pairs([0, 1, 5]);

test.each(["return 1", "unreachable", "%r = call $one, %v\nreturn %r", "return_call $one, %v", "return_call $fail, 0"])(
  "a callee whose other way is %j takes its call out of the loop, as a rare way",
  async (ending) => {
    const { applied, forest } = await check(checked(ending), calls);
    expect(applied).toEqual(["fixed-result"]);
    const [loop] = forest.roots;
    expect(loop.blocks().flatMap((block) => block.instructions().filter(({ op }) => op.calls))).toEqual([]);
    expect(loop.header.terminator.weights).toEqual([2000, 1]);
  },
);

test.each([
  "return 0",
  "return %v",
  "%r = call $zero, %v\nreturn %r",
  "return_call $zero, %v",
  "return_call $host, %v",
])("a callee whose other way is %j decides nothing", async (ending) => {
  await check(checked(ending), calls, { fires: false });
});

test("a call after which the caller always carries on is not taken for a failure", async () => {
  const { applied, forest } = await check(checked("return 1", "%stop = i32.lt_s %result, 0"), calls);
  expect(applied).toEqual(["fixed-result"]);
  expect(forest.roots[0].header.terminator.weights).toBeUndefined();
});
