import { instrument, optimize, readProfile } from "@reknit/driver";
import { Module } from "@reknit/ir-core";
import inline from "@reknit/pass-inline";
import { expect, test } from "vitest";
import { frontEnd } from "./front-end.ts";
import { LINES, link, sectionOf, trapLines } from "./modules.ts";

const linesOf = ({ bytes, sourceMap }) => trapLines(bytes, { sourceMap: { content: sourceMap } });
const first = optimize(frontEnd(), { passes: [], sourceMap: { url: "sum.map" } });
const again = (content, options) => optimize(first.bytes, { passes: [inline], sourceMap: { content }, ...options });

test("a front end's positions become a source map and the places of remarks", () => {
  expect(sectionOf(first.bytes, "sourceMappingURL")).toEqual(link("", "sum.map").bytes);
  const result = optimize(frontEnd(), { passes: [inline] });
  expect([linesOf(first), linesOf(result)]).toEqual([LINES, LINES]);
  expect(result.remarks).toEqual([
    expect.objectContaining({ offset: undefined, source: { file: "sum.c", line: 10, column: 14 } }),
  ]);
  expect(() => new Module().origins.at({ file: "a", line: 0 })).toThrow("from 1");
});

test("they outlast the encoding that a profile needs", () => {
  const counting = instrument(first.bytes).bytes;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(counting));
  for (let left = 5000; left > 0; left--) exports.sum(0, 1, 1);
  const result = optimize(frontEnd(), {
    passes: [inline],
    profile: readProfile(counting, exports),
    rewriteAll: true,
    sourceMap: { url: "a.map" },
  });
  expect([linesOf(result), result.warnings]).toEqual([LINES, []]);
  expect(sectionOf(result.bytes, "sourceMappingURL")).toEqual(link("", "a.map").bytes);
});

test("a map follows inlined and copied code, and keeps its other fields, as it may be saved", () => {
  const content = JSON.stringify({ ...JSON.parse(first.sourceMap), sourcesContent: ["a", "b"] });
  const result = again(`\uFEFF)]}'\r\n${content}\r\n`);
  expect([result.rewritten, linesOf(result), JSON.parse(result.sourceMap).sourcesContent]).toEqual([
    [1],
    LINES,
    ["a", "b"],
  ]);
});

test("code whose source was taken out of the map has no line, and the rest keeps its own", () => {
  const result = again(JSON.stringify({ ...JSON.parse(first.sourceMap), sources: ["ratio.c"] }), { keepDebug: true });
  expect(linesOf(result)).toEqual([LINES[0], undefined]);
});

test.each([
  [undefined, 'cannot find "sum.map"'],
  ["<html>", "not JSON"],
  ["null", '"version"'],
  [{ sections: [] }, "index map"],
  [{ mappings: "AAAA;AAAA" }, "several lines"],
  [{ mappings: "AA!A" }, '"!" as character 3'],
  [{ mappings: "AAAA,AA" }, "segment 2"],
  [{ mappings: "DAAA" }, "before the start"],
  [{ mappings: "gggBAAA" }, "for another module"],
])("the map %j is dropped with its link", (given, reason) => {
  const content = typeof given === "object" ? JSON.stringify({ ...JSON.parse(first.sourceMap), ...given }) : given;
  const { bytes, sourceMap, warnings } = again(content);
  expect([warnings, sourceMap, sectionOf(bytes, "sourceMappingURL")]).toEqual([
    [expect.stringContaining(reason)],
    undefined,
    undefined,
  ]);
  expect(() => again(content, { keepDebug: true })).toThrow(reason);
});
