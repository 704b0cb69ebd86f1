import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { inspectDebugInfo } from "@reknit/debug-info";
import { optimize } from "@reknit/driver";
import { findCoreModules } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { frontEnd } from "../../debug-info/test/front-end.ts";
import { compiled, LINES, trapLines, withSections } from "../../debug-info/test/modules.ts";
import { project } from "./command-line.ts";

const mapped = (url) => optimize(frontEnd(), { passes: [], sourceMap: { url } });

test("in place, DWARF stays and is counted apart, and remarks have lines everywhere", () => {
  const { reknit, read } = project({ "a.wasm": compiled(5) });
  const { stdout, stderr } = reknit("opt", "a.wasm", "-o", "a.wasm", "--remarks", "r.json", "--print-remarks");
  expect(stdout).toMatch(/inline +fired 1 time in 1 function \(sum\.c:10\)/);
  expect(stdout).toMatch(/bytes +\d{3} -> \d{3} \(.*\), without debug sections\ndebug +[\d,]+ -> [\d,]+ bytes\n/);
  expect(stderr).toMatch(/^sum\.c:10:14: sum: inline applied: /m);
  expect(JSON.parse(read("r.json"))).toMatchObject({
    version: 1,
    remarks: expect.arrayContaining([expect.objectContaining({ source: { file: "sum.c", line: 10, column: 14 } })]),
  });
  expect(trapLines(read("a.wasm"))).toEqual(LINES);
});

test("the only copy of DWARF that cannot be carried over goes only with --strip-debug", () => {
  const damaged = withSections(compiled(4), (sections) => sections.filter(({ name }) => name !== ".debug_abbrev"));
  const { reknit, read } = project({ "a.wasm": damaged });
  expect(reknit("opt", "a.wasm", "-o", "./a.wasm")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.debug_abbrev.*--strip-debug/),
  });
  expect(new Uint8Array(read("a.wasm"))).toEqual(damaged);
  expect(reknit("opt", "a.wasm", "-o", "a.wasm", "--strip-debug").stdout).toContain("stripped");
});

test("a source map is found beside the input and written beside the output, where it still finds its sources", () => {
  const { bytes, sourceMap } = mapped("/static/a%20b.map?v=2");
  const { reknit, read, folder } = project({ "a.wasm": bytes, "a b.map": sourceMap, "sum.c": "" });
  mkdirSync(join(folder, "out"));
  expect(reknit("opt", "a.wasm", "-o", "out/b.wasm", "--threads", "2").stdout).toContain("wrote out/b.wasm.map");
  expect(inspectDebugInfo(read("out/b.wasm")).sourceMapUrl).toBe("/static/b.wasm.map");
  const content = `${read("out/b.wasm.map")}`;
  expect(trapLines(read("out/b.wasm"), { sourceMap: { content } })).toEqual(["ratio.c:3", "../sum.c:4"]);
});

test("a missing map is named and unlinked, and the input's map is replaced only with the input", () => {
  const { bytes, sourceMap } = mapped("gone.map");
  const { reknit, read, list } = project({ "a.wasm": bytes, "b.wasm.map": sourceMap });
  expect(reknit("opt", "a.wasm", "-o", "c.wasm").stdout).toMatch(/debug .*cannot find "gone\.map"/);
  expect(inspectDebugInfo(read("c.wasm")).sourceMapUrl).toBeUndefined();
  expect(reknit("opt", "a.wasm", "-o", "b.wasm", "--source-map", "b.wasm.map").stderr).toContain(
    "would replace an input",
  );
  expect(list()).toEqual(["a.wasm", "b.wasm.map", "c.wasm"]);
});

test("in a component, each core module keeps its DWARF, and none is lost in place", () => {
  const wrap = (core) =>
    Uint8Array.of(0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0, 1, core.length | 0x80, core.length >> 7, ...core);
  const damaged = withSections(compiled(4), (sections) => sections.filter(({ name }) => name !== ".debug_abbrev"));
  const { reknit, read } = project({ "a.wasm": wrap(compiled(5)), "b.wasm": wrap(damaged) });
  const { stdout } = reknit("opt", "a.wasm", "-o", "a.wasm");
  expect(stdout).toMatch(/inline +fired .*sum\.c:10.*bytes +\d{3} -> \d{3} .*\ndebug +[\d,]+ -> [\d,]+ bytes\n/s);
  expect(trapLines(findCoreModules(read("a.wasm"))[0].bytes)).toEqual(LINES);
  expect(reknit("opt", "b.wasm", "-o", "b.wasm").stderr).toMatch(/will not replace b\.wasm \(core module 0: dropped/);
});
