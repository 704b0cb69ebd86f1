import { parseCaseFile } from "@reknit/fuzz";
import { expect, test } from "vitest";
import { formatCaseFile } from "../dist/case/format.js";
import { filledPage } from "../dist/case/memory.js";

test("a case survives being written and read", () => {
  const args = [1, -0, Number.NaN, -Infinity, -(2n ** 63n), { type: "f64", bits: 1n }, { type: "ref", kind: "null" }];
  const settings = {
    calls: [{ name: "a\nb", args, writes: [{ address: 4, words: [-1] }] }],
    pipeline: [{ name: "chr", options: { hotCount: 0 } }],
    goal: "size",
    assume: { lastPageUnused: false },
    fill: "f32",
    checks: ["v8"],
    fuel: 5,
  };
  const text = formatCaseFile({ case: { ...settings, rir: "rir 1\n" }, reached: ["x"] }, ["two\n! lines"]);
  expect(parseCaseFile(text)).toEqual({ case: { ...settings, rir: text }, reached: ["x"] });
});

test("plain IR is no case file", () => {
  expect(parseCaseFile("rir 1\n; a comment\n")).toBeUndefined();
});

test.each([
  [";! case 2", /version 2; upgrade Reknit.*line 2/],
  [";! case 1\n;! fuel -1", /not a valid "fuel" line at line 3/],
  [';! case 1\n;! call {"name":', /not a valid "call" line/],
  [";! case 1\n;! constructor 1", /not a valid "constructor" line/],
])("%j is refused", (header, message) => {
  expect(() => parseCaseFile(`rir 1\n${header}\n`)).toThrow(message);
});

test("the fills that stored cases name stay the same", () => {
  const ends = ["zero", "random", "small", "f32", "f64"].map((fill) =>
    Buffer.from(filledPage(fill).slice(-8)).toString("hex"),
  );
  expect(ends).toMatchInlineSnapshot(`
    [
      "0000000000000000",
      "dea6ee1940b51826",
      "0e00000000000000",
      "a416aa40fc665e3f",
      "1cc4737fdfcceb3f",
    ]
  `);
});
