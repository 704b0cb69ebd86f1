import { Module } from "@reknit/ir-core";
import { expect, test } from "vitest";

function originsOf(isTracked) {
  const { origins } = new Module();
  origins.isTracked = isTracked;
  return origins;
}

test("an offset spells out the calls that it was inlined through and the code that it was merged with", () => {
  const origins = originsOf(true);
  const twice = origins.inlined(origins.inlined(10, 20), 30);
  expect(origins.resolve(twice)).toEqual([[10, 20, 30]]);
  expect(origins.resolve(origins.inlined(origins.merged([twice, 11], 5), 40))).toEqual([
    [10, 20, 30, 40],
    [11, 40],
  ]);
  expect(origins.resolve(origins.merged([], 5))).toEqual([[-1]]);
});

test.each([true, false])("its point does not depend on debug information (%s)", (isTracked) => {
  const origins = originsOf(isTracked);
  const offsets = [origins.inlined(10, 20), origins.merged([7, 8]), origins.merged([7], 9), origins.merged([], 9)];
  expect(offsets.map((offset) => origins.pointOf(offset))).toEqual([10, 7, 9, 9]);
});
