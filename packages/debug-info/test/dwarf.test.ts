// tools/release-test/debug-info.test.ts has LLVM's tools judge frames and variables. These need no other program.
import { optimize } from "@reknit/driver";
import { definePass, InputError } from "@reknit/ir-core";
import inline from "@reknit/pass-inline";
import { describe, expect, test } from "vitest";
import { compiled, LINES, link, sectionOf, trapLines, withSections } from "./modules.ts";

const rewrite = (bytes, options) => optimize(bytes, { passes: [inline], rewriteAll: true, ...options });
const isDwarf = ({ name }) => name.startsWith(".debug_");

describe.each([4, 5])("DWARF %i", (version) => {
  const input = compiled(version);

  test("inlined code keeps its lines, twice over, and remarks name theirs", () => {
    const { bytes, remarks, warnings } = rewrite(input, { keepDebug: true });
    expect(remarks).toContainEqual(
      expect.objectContaining({ kind: "applied", source: { file: "sum.c", line: 10, column: 14 } }),
    );
    expect([warnings, trapLines(input), trapLines(bytes), trapLines(rewrite(bytes).bytes)]).toEqual([
      [],
      LINES,
      LINES,
      LINES,
    ]);
  });

  test("copied code keeps its lines when added imports make its indices longer or shorter", () => {
    const addImport = definePass({
      name: "add-import",
      apiVersion: 1,
      runModule(module) {
        module.addFunction({ type: { params: [], results: [] }, import: { module: "env", name: "log" } });
        module.addGlobal({ type: "i32", import: { module: "env", name: "added" } });
      },
    });
    const { bytes, rewritten } = optimize(input, { passes: [addImport], keepDebug: true });
    expect([rewritten, trapLines(bytes)]).toEqual([[], LINES]);
    expect(sectionOf(bytes, ".debug_line")).not.toEqual(sectionOf(input, ".debug_line"));
  });

  test("mutation: damaged sections are carried over or dropped with a place, and never crash", () => {
    let [state, dropped] = [version, 0];
    const next = (bound) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return Math.floor((state / 2 ** 32) * bound);
    };
    const damage = (section) => {
      if (!isDwarf(section) || next(3) > 0) return section;
      const bytes = section.bytes.slice(0, next(10) === 0 ? next(section.bytes.length) : undefined);
      bytes[next(bytes.length)] = [0, 0xff, 0x80, next(256)][next(4)];
      return { ...section, bytes };
    };
    const count = Number(process.env.REKNIT_MUTANTS ?? 150);
    for (let left = count; left > 0; left--) {
      const damaged = withSections(input, (sections) => sections.map(damage));
      const { bytes, debugLosses } = rewrite(damaged, { only: ["sum"] });
      expect(sectionOf(bytes, ".debug_info") === undefined).toBe(debugLosses.length > 0);
      for (const { message } of debugLosses)
        expect(message).toMatch(/^dropped the DWARF: .* at offset 0x\w+ of \.debug_/);
      dropped += debugLosses.length;
    }
    expect(dropped).toBeGreaterThan(count / 5);
    expect(dropped).toBeLessThan(count);
  }, 0);
});

const input = compiled(5);

test("the build id is new for new code, with debug sections or without, and the input's for the same code", () => {
  const [kept, stripped] = [rewrite(input).bytes, rewrite(input, { stripDebug: true }).bytes];
  expect(sectionOf(kept, "build_id")).not.toEqual(sectionOf(input, "build_id"));
  expect(sectionOf(kept, "build_id")).toHaveLength(sectionOf(input, "build_id").length);
  expect(sectionOf(stripped, "build_id")).toEqual(sectionOf(kept, "build_id"));
  expect(sectionOf(stripped, ".debug_info")).toBeUndefined();
  expect(optimize(input, { passes: [] }).bytes).toBe(input);
  const onlyStripped = optimize(input, { passes: [], stripDebug: true }).bytes;
  expect([sectionOf(onlyStripped, ".debug_info"), sectionOf(onlyStripped, "build_id")]).toEqual([
    undefined,
    sectionOf(input, "build_id"),
  ]);
});

test("keepDebug fails for what is not understood, and otherwise only that is lost", () => {
  const odd = withSections(input, (sections) => [
    ...sections,
    { name: ".debug_odd", bytes: new Uint8Array(1), after: 11 },
  ]);
  expect(() => rewrite(odd, { keepDebug: true })).toThrow(InputError);
  const { bytes, warnings } = rewrite(odd);
  expect([warnings, trapLines(bytes)]).toEqual([[expect.stringContaining('".debug_odd"')], LINES]);
  const old = withSections(input, (all) =>
    all.map((each) => (each.name === ".debug_info" ? { ...each, bytes: each.bytes.with(4, 3) } : each)),
  );
  expect(() => rewrite(old, { keepDebug: true })).toThrow(
    "DWARF version 3 is not supported, only 4 and 5, at offset 0x0 of .debug_info",
  );
});

test("external DWARF is updated, unless it is another build's", () => {
  const split = withSections(input, (all) => [
    ...all.filter((each) => !isDwarf(each)),
    link("external_debug_info", "old.wasm"),
  ]);
  const { bytes, externalDebugInfo } = rewrite(split, { externalDebugInfo: { content: input, url: "new.wasm" } });
  expect(sectionOf(bytes, ".debug_info")).toBeUndefined();
  expect(sectionOf(bytes, "external_debug_info")).toEqual(link("", "new.wasm").bytes);
  expect(trapLines(bytes, { externalDebugInfo: { content: externalDebugInfo } })).toEqual(LINES);
  const stale = rewrite(split, { externalDebugInfo: { content: compiled(4) } });
  expect(stale.warnings).toEqual([expect.stringContaining("another build")]);
  expect([stale.externalDebugInfo, sectionOf(stale.bytes, "external_debug_info")]).toEqual([undefined, undefined]);
});
