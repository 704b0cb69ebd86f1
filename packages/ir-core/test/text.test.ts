import { readFileSync } from "node:fs";
import { parseModule, printFunction, printModule, verifyModule } from "@reknit/ir-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeModule } from "./describe.ts";
import { randomModule } from "./random-module.ts";

const manual = readFileSync(new URL("../../../docs/rir.md", import.meta.url), "utf8");
const sample = /```rir\n([^`]*)```/.exec(manual)[1];
const version1 = readFileSync(new URL("version-1.rir", import.meta.url), "utf8");

describe("printing and parsing", () => {
  test("round-trip on random modules", () => {
    fc.assert(
      fc.property(fc.gen(), (gen) => {
        const module = randomModule(gen);
        verifyModule(module);
        const text = printModule(module, { offsets: true });
        const parsed = parseModule(text);
        expect(describeModule(parsed)).toEqual(describeModule(module));
        expect(printModule(parsed, { offsets: true })).toBe(text);
        const short = printModule(module);
        expect(printModule(parseModule(short))).toBe(short);
      }),
      { numRuns: 300, seed: 1, endOnFailure: true },
    );
  });

  test("a file stored by version 1 opens whole", () => {
    const spelledOut = version1.replace('"\\fb\\01\\01"', "struct.new_default type=1");
    expect(printModule(parseModule(version1), { offsets: true })).toBe(spelledOut);
  });

  test("version 1 may hold any GC operator of a constant as its bytes", () => {
    const text = (...steps) => `type array i31ref\nglobal $g (ref extern) = i32.const 1, ${steps.join(", ")}\n`;
    const old = text('"\\fb\\1c"', '"\\fb\\08\\80\\00\\01"', '"\\fb\\1b"');
    const current = text("ref.i31", "array.new_fixed type=0 length=1", "extern.convert_any (ref 0)");
    expect(printModule(parseModule(old))).toBe(printModule(parseModule(current)));
    expect(() => parseModule(text('"\\fb\\0f"'))).toThrow("not a constant GC operator at line 2");
  });

  test("the manual's example parses, and keeps its names and numbers", () => {
    const printed = printFunction(parseModule(sample).functions[1].body);
    expect(sample).toContain(printed);
  });

  test.each([
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["tabs", (text) => text.replaceAll(" ", "\t")],
    ["no final newline", (text) => text.trimEnd()],
    ["comments", (text) => text.replaceAll("\n", ' ; a "note": {\n')],
  ])("%s makes no difference", (_, change) => {
    expect(printModule(parseModule(change(sample)))).toBe(printModule(parseModule(sample)));
  });

  test.each([
    ["f32", "0.1", 0x3dcccccd],
    ["f32", "-0", 0x80000000],
    ["f32", "-nan:0x1", 0xff800001],
    ["f32", "1e-45", 1],
    ["f64", "-inf", 0xfff0000000000000n],
    ["f64", "nan", 0x7ff8000000000000n],
    ["f64", "1.5e+300", 0x7e41eb2d66005835n],
  ])("%s %s keeps its bits and its spelling", (type, word, bits) => {
    const { body } = parseModule(`func $f() -> ${type} {\n return ${word}\n}`).functions[0];
    expect(body.entry.first.imm.bits).toBe(bits);
    expect(printFunction(body)).toContain(`return ${word}\n`);
  });
});

describe("errors", () => {
  const inFunction = (code) => `memory $m 1\nfunc $f(%x: i32) -> i32 {\n${code}\n}`;
  test.each([
    [inFunction("  %y = i32.addd %x, 1"), 3, 8, "expected an operator but found `i32.addd`"],
    [inFunction("  return %nope"), 3, 10, "%nope is not defined before this use"],
    [inFunction("  br nowhere"), 3, 6, "unknown block nowhere"],
    [inFunction("  return 4294967296"), 3, 10, "expected a constant of type i32"],
    [inFunction("  %y = i64.eqz %x\n  return %y"), 3, 3, "it takes (i64) but is given (i32)"],
    [inFunction("  %x = i32.const 1"), 3, 3, "%x is defined twice"],
    [inFunction("a:\n  br b\nb:\n  i32.eqz %x"), 5, 1, "the block has no terminator"],
    [inFunction("  %y = i32.load align=8 %x\n  return %y"), 3, 3, "an alignment of 8 is not allowed"],
    [inFunction("  call $g\n  return %x"), 3, 8, "unknown function $g"],
    [inFunction("  return %x # done"), 3, 13, 'unexpected "#"'],
    ["func $f() {\n  return", 1, 1, "no closing `}`"],
    ['data $d = "abc', 1, 11, "no closing quote"],
    ["rir 2", 1, 5, "version 2 of the .rir format"],
    ["\nmemory $m 2 1", 2, 1, "its maximum size is below its minimum"],
    ["global $g i32 = i64.const 1", 1, 1, "it takes (i32) but is given (i64)"],
    ['memory $m 1\nexport "a" memory $m\nexport "a" memory $m', 3, 1, '"a" is exported twice'],
    ["(module)", 1, 1, "expected a declaration"],
    ["\u001b[2J", 1, 1, "\\u{1b}"],
  ])("%j is refused at %i:%i", (text, line, column, reason) => {
    expect(() => parseModule(text)).toThrow(
      expect.objectContaining({ name: "InputError", place: { line, column }, reason: expect.stringContaining(reason) }),
    );
  });
});
