import { instrument, optimize, readProfile } from "@reknit/driver";
import { Module } from "@reknit/ir-core";
import inline from "@reknit/pass-inline";
import { readModule } from "@reknit/source-wasm";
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

test("mutation: a damaged map is carried over or dropped with a reason, and the code is the same", () => {
  let state = 1;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const pick = (items) => items[below(items.length)];
  const splice = (text, pieces) => {
    const at = below(text.length + 1);
    return text.slice(0, at) + pick(["", ...pieces]) + text.slice(at + below(3));
  };
  const fields = { ...JSON.parse(first.sourceMap), names: ["x"], sourcesContent: ["a", "b"] };
  const numbers = [..."ACDEGHQfg/", ",", ";", "AA", "+/////D", "//////f", "ggggggE", ",CAAAA"];
  const values = [null, 0, -1, "", "\u001b[2J", [], [null], [1, {}], [[]], {}, undefined];
  const damages = [
    () => JSON.stringify({ ...fields, mappings: splice(fields.mappings, numbers) }),
    () => JSON.stringify({ ...fields, mappings: splice(splice(fields.mappings, numbers), numbers) }),
    () => JSON.stringify({ ...fields, [pick([...Object.keys(fields), "sourceRoot"])]: pick(values) }),
    () => splice(JSON.stringify(fields), [...'"[]{},:\\\u0000\u001b']),
  ];
  const codeOf = (bytes) => readModule(bytes).inputCode.bytes;
  const code = codeOf(again(first.sourceMap).bytes);
  const count = Number(process.env.REKNIT_MUTANTS ?? 120);
  let dropped = 0;
  for (let left = count; left > 0; left--) {
    const content = pick(damages)();
    const { bytes, sourceMap, debugLosses } = again(content);
    expect(codeOf(bytes), content).toEqual(code);
    expect(debugLosses.length, content).toBe(sourceMap === undefined ? 1 : 0);
    for (const { message } of debugLosses) expect(message).toMatch(/^dropped the source map\P{Cc}+$/u);
    dropped += debugLosses.length;
    if (sourceMap === undefined) continue;
    const reread = optimize(bytes, { passes: [], rewriteAll: true, sourceMap: { content: sourceMap } });
    expect(reread.warnings, content).toEqual([]);
  }
  expect(dropped).toBeGreaterThan(count / 5);
  expect(dropped).toBeLessThan(count * 0.9);
}, 0);
