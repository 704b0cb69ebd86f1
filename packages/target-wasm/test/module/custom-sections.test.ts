import { InputError, Module } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";
import { emit, i32, lowered, read, sectionIds, text } from "./support.ts";

const HINTS = "metadata.code.branch_hint";
const quoted = (bytes) => `"${bytes.map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("")}"`;
const custom = (name, bytes = [1], place = "") => `(@custom "${name}" ${place} ${quoted(bytes)})`;
const withSections = (...sections) => read(`(module (func) (func) ${sections.join(" ")})`);
const rewriteFirst = (module, options, fields) => emit(module, lowered(module, module.functions[0], fields), options);
const addImport = (module) => module.addFunction({ type: module.types[0], import: { module: "env", name: "f" } });

test("unknown sections are copied in place, duplicates too", () => {
  const module = withSections(
    custom("dylink.0", [1], "(before first)"),
    custom("mine", [2], "(after type)"),
    custom("mine", [3], "(after type)"),
    custom("", [], "(after func)"),
    custom("last", [4]),
  );
  const { output, warnings } = rewriteFirst(module);
  expect(output.customSections).toEqual(module.customSections);
  expect([output.customSections.length, warnings]).toEqual([5, []]);
});

describe("sections that describe the code", () => {
  const stale = [".debug_info", "external_debug_info", "sourceMappingURL", "build_id", "metadata.code.trace_inst"];

  test.each([...stale, "signature", "signature_delimiter"])("%s goes, with a warning or a refusal", (name) => {
    const module = withSections(custom(name), custom("mine"));
    const { names, warnings } = rewriteFirst(module);
    expect([names, warnings]).toEqual([["mine"], [expect.stringContaining(`"${name}"`)]]);
    const keeping = () => rewriteFirst(module, { keepDebug: true });
    // A signature is no debug information.
    if (name.startsWith("signature")) return expect(keeping()).toMatchObject({ names, warnings });
    expect(keeping).toThrow(InputError);
    expect(keeping).toThrow(name);
  });

  test("stay while the code is untouched", () => {
    const module = withSections(...stale.map((name) => custom(name)));
    expect(emit(module, new Map(), { keepDebug: true }).names).toEqual(stale);
  });

  test("stay when untouched code moves, but for a source map, which counts from the start of the file", () => {
    const module = withSections(custom(".debug_line"), custom("sourceMappingURL"));
    module.addExport("f", module.functions[0]);
    const { names, warnings } = emit(module);
    expect([names, warnings]).toEqual([[".debug_line"], [expect.stringContaining("sourceMappingURL")]]);
  });

  test("go when an import renumbers the functions", () => {
    const module = withSections(custom(".debug_line"));
    addImport(module);
    expect(emit(module).names).toEqual([]);
  });

  test("are named in a warning as plain text", () => {
    expect(rewriteFirst(withSections(custom(".debug_\\1b[2J"))).warnings[0]).toContain(".debug_\\u{1b}[2J");
  });
});

describe("the name section", () => {
  const source = (first) => `(module $m (func $f ${first}) (func $g (local $y i32) (block $b)))`;

  test("loses the locals and labels of rewritten functions only", () => {
    const { section } = rewriteFirst(read(source("(local $x i32) (block $a)")));
    expect(section("name")).toEqual(emit(read(source(""))).section("name"));
  });

  test("gains what a pass named, and stays after a data section that it added", () => {
    const module = read(`(module (func $f))`);
    module.functions[0].name = "renamed";
    module.addGlobal({ name: "counter", type: "i32", init: i32(0) });
    module.addData({ mode: "passive", bytes: new Uint8Array() });
    const { output, bytes } = emit(module);
    expect([output.functions[0].name, output.globals[0].name]).toEqual(["renamed", "counter"]);
    expect(sectionIds(bytes).slice(-2)).toEqual([11, 0]);
  });

  test("is made for a front end's names, but not for a binary that came without", () => {
    const [built, stripped] = [new Module(), withSections()];
    expect(emit(built).names).toEqual([]);
    for (const module of [built, stripped]) module.addMemory({ name: "heap", min: 1n });
    expect(emit(built).output.memories[0].name).toBe("heap");
    expect(emit(stripped).names).toEqual([]);
  });

  test("is left out on request", () => {
    expect(emit(read(source("")), new Map(), { names: false }).names).toEqual([]);
  });

  test("is copied if it is malformed, unless it would then name the wrong functions", () => {
    const module = withSections(custom("name", [1, 9, 1]));
    expect(rewriteFirst(module).section("name")).toEqual([1, 9, 1]);
    addImport(module);
    const { names, warnings } = emit(module);
    expect([names, warnings]).toEqual([[], [expect.stringContaining("malformed")]]);
  });
});

describe("branch hints", () => {
  const hinted = `(func (i32.const 0) (@metadata.code.branch_hint "\\01") (br_if 0))`;
  const module = read(`(module (data "") ${hinted} ${hinted} (func (data.drop 0)))`);

  test("of copied functions survive beside new ones, just before the code", () => {
    const { section, bytes } = rewriteFirst(module, {}, { hints: [{ position: 3, likely: false }] });
    expect(section(HINTS)).toEqual([2, 0, 1, 3, 1, 0, 1, 1, 3, 1, 1]);
    expect(sectionIds(bytes)).toEqual([1, 3, 12, 0, 10, 11]);
  });

  test("of a rewritten function are only those that lowering gave it", () => {
    expect(rewriteFirst(module).section(HINTS)).toEqual([1, 1, 1, 3, 1, 1]);
  });

  test("are left out on request", () => {
    expect(rewriteFirst(module, { hints: false }).names).toEqual([]);
  });

  test("that are malformed go with a warning", () => {
    const { names, warnings } = rewriteFirst(withSections(custom(HINTS, [5, 0])));
    expect([names, warnings]).toEqual([[], [expect.stringContaining("malformed")]]);
  });
});

describe("producers", () => {
  const language = [...text("language"), 1, ...text("C"), ...text("17")];
  const tools = (...names) => [...text("processed-by"), names.length, ...names.flatMap((name) => [...text(name), 0])];
  const updated = (bytes) => rewriteFirst(withSections(custom("producers", bytes))).section("producers");

  test("lists Reknit once", () => {
    expect(updated([1, ...language])).toEqual([2, ...language, ...tools("reknit")]);
    expect(updated([1, ...tools("clang")])).toEqual([1, ...tools("clang", "reknit")]);
    expect(updated([1, ...tools("reknit")])).toEqual([1, ...tools("reknit")]);
  });

  test("is copied if it is malformed", () => {
    expect(updated([3])).toEqual([3]);
  });
});

describe("target_features", () => {
  const list = (entries) => [
    entries.length,
    ...entries.flatMap((each) => [each.charCodeAt(0), ...text(each.slice(1))]),
  ];

  test.each([
    [["+simd128"], ["mvp", "simd128"], ["+simd128"]],
    [["+simd128"], ["multivalue"], ["+simd128", "+multivalue"]],
    [["-sign-ext", "-atomics"], ["sign-ext"], ["-atomics", "+sign-ext"]],
    [["+bulk-memory-opt"], ["bulk-memory"], ["+bulk-memory-opt"]],
  ])("%j and code that uses %j give %j", (before, features, after) => {
    const module = withSections(custom("target_features", list(before)));
    expect(rewriteFirst(module, {}, { features }).section("target_features")).toEqual(list(after));
  });

  test("is not added", () => {
    expect(rewriteFirst(withSections(), {}, { features: ["simd128"] }).names).toEqual([]);
  });
});
