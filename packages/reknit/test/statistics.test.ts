import { expect, test } from "vitest";
import { speedupOf } from "../src/bench/statistics.ts";

const judge = (ratios) =>
  speedupOf(
    ratios,
    ratios.map(() => 1),
  );
const times = (count, ratio) => Array(count).fill(ratio);

test.each([
  ["faster", times(8, 1.5)],
  ["slower", times(8, 0.9)],
  ["too few rounds", times(7, 1.5)],
  ["too small", times(100, 1.01)],
  ["within the spread", [...times(10, 1.5), 0.1]],
  ["faster", [...times(11, 1.5), 0.1]],
  ["within the spread", [...times(10, 1.5), 0.1, 0.1]],
])("%s: %j", (verdict, ratios) => {
  expect(judge(ratios).verdict).toBe(verdict);
});

test("of 100 rounds, the interval runs from the 37th to the 64th, as tables of the sign test have it", () => {
  expect(judge(Array.from({ length: 100 }, (_, at) => 100 - at))).toMatchObject({ ratio: 50.5, low: 37, high: 64 });
});
