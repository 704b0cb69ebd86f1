import { optimize } from "@reknit/driver";
import { parseModule } from "@reknit/ir-core";
import jumpThreading from "@reknit/pass-jump-threading";
import { expect, test } from "vitest";
import { check, program, upTo } from "./support.ts";

/** A nest of two loops as Go writes it. %x is where to start. `counts` are a profile's, for the three branches. */
const nest = (counts = ["", "", ""], attributes = "") =>
  program(
    `
  br dispatch(%x, 0, 0, 1)
dispatch(%pc: i32, %i: i32, %j: i32, %sum: i32):
  br_table [0, 1, 2, 3, 4, 5], %pc, start, outer, inner, step, done, bad ${counts[0]}
start:
  br dispatch(1, 0, %j, 7)
outer:
  %rows = i32.lt_u %i, %y
  br_if %rows, dispatch(2, %i, 0, %sum), dispatch(4, %i, %j, %sum) ${counts[1]}
inner:
  %scaled = i32.mul %sum, 31
  %mixed = i32.add %scaled, %j
  %nextJ = i32.add %j, 1
  %columns = i32.lt_u %nextJ, %z
  br_if %columns, dispatch(2, %i, %nextJ, %mixed), dispatch(3, %i, %nextJ, %mixed) ${counts[2]}
step:
  i32.store 64, %sum
  %nextI = i32.add %i, 1
  br dispatch(1, %nextI, %j, %sum)
done:
  return %sum
bad:
  unreachable`,
    { attributes },
  );

const everyEntry = [...upTo(7), -1].flatMap((x) => [
  [x, 3, 4],
  [x, 0, 0],
]);
const loopBlocks = ({ forest }) => forest.roots.flatMap((loop) => loop.blocks());

test("a dispatcher becomes natural loops with no table or test in them, and every entry still works", async () => {
  const result = await check(nest(), everyEntry);
  expect(result.applied).toEqual(expect.arrayContaining(["dispatcher", "likely-case", "loop-copied"]));
  const [outer] = result.forest.roots.filter(({ children }) => children.length === 1);
  expect([result.count("br_table", loopBlocks(result)), result.count("br_if", outer.blocks())]).toEqual([0, 2]);
});

test("without copies, side entries pass a test in the header", async () => {
  const result = await check(nest(), everyEntry, { options: { copyLoops: false } });
  expect(result.applied).toEqual(["dispatcher", "header-test", "likely-case"]);
  expect(result.forest.innermostFirst().map(({ depth }) => depth)).toEqual([2, 1]);
});

test("a call that resumes in the middle runs a copy only until it reaches the loop", async () => {
  const { fn, forest } = await check(nest(), everyEntry);
  const stores = fn.blocks().filter((block) => block.instructions().some(({ op }) => op.name === "i32.store"));
  expect(stores.filter((block) => forest.loopOf(block) !== undefined)).toHaveLength(1);
});

test("a loop is not copied when the budget is spent", () => {
  const { remarks } = optimize(parseModule(nest()), { passes: [jumpThreading()], maxGrowth: 0 });
  expect(remarks.map(({ code }) => code)).toContain("growth-budget");
  expect(remarks.map(({ code }) => code)).not.toContain("loop-copied");
});

test("with a profile, only loops that ran often are copied, and a function that never ran stays", async () => {
  const weights = (...counts) => `!weights(${counts.join(", ")})`;
  const ran = (rows, columns) =>
    nest(
      [weights(1, rows + 1, rows * columns, rows, 1, 0), weights(rows, 1), weights(rows * (columns - 1), rows)],
      "!count(1)",
    );
  expect((await check(ran(5000, 10), everyEntry)).applied).toContain("loop-copied");
  expect((await check(ran(3, 4), everyEntry)).applied).not.toContain("loop-copied");
  await check(nest([weights(0, 0, 0, 0, 0, 0), weights(0, 0), weights(0, 0)], "!count(0)"), everyEntry, {
    fires: false,
  });
});

test("an interpreter, whose next case is loaded, keeps its loop", async () => {
  const rir = program(`
  i32.store 64, %x
  br dispatch(64, 0)
dispatch(%at: i32, %sum: i32):
  %code = i32.load8_u %at
  %next = i32.add %at, 1
  br_table [0, 1, 2], %code, done, add, double
add:
  %added = i32.add %sum, 1
  br dispatch(%next, %added)
double:
  %doubled = i32.shl %sum, 1
  br dispatch(%next, %doubled)
done:
  return %sum`);
  await check(rir, [[0x020101], [0]], { fires: false });
});

test("a lexer's states go straight to each other, each with its own test for the end", async () => {
  const rir = program(`
  i32.store 64, %x
  br top(0, 0, 0)
top(%state: i32, %at: i32, %words: i32):
  %ended = i32.ge_u %at, 4
  br_if %ended, done, read
read:
  %byte = i32.load8_u offset=64 %at
  %next = i32.add %at, 1
  br_table [0, 1], %state, between, word
between:
  %more = i32.add %words, 1
  br_if %byte, top(1, %next, %more), top(0, %next, %words)
word:
  br_if %byte, top(1, %next, %words), top(0, %next, %words)
done:
  return %words`);
  const result = await check(rir, [[0], [0x01000100], [0x01010101], [0x00010001]]);
  expect(result.count("br_table")).toBe(0);
});

test("index 0 can be a side entry too, although a selector of 0 means none", async () => {
  const rir = program(`
  br dispatch(%x, 1)
dispatch(%pc: i32, %n: i32):
  br_table [0, 1, 2], %pc, middle, top, done !weights(1, 50, 1)
top:
  %tripled = i32.mul %n, 3
  br dispatch(0, %tripled)
middle:
  %next = i32.add %n, 1
  %more = i32.lt_u %next, 100
  br_if %more, dispatch(1, %next), dispatch(2, %next)
done:
  return %n`);
  const result = await check(rir, [[0], [1], [2]], { options: { force: true, copyLoops: false } });
  expect(result.applied).toContain("header-test");
});
