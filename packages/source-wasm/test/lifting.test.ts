import { describe, expect, test } from "vitest";
import { assemble, instructionsOf, lift, liftLast, withBody } from "./support.js";

/** The operators of each block, in layout order. */
const outline = (fn: ReturnType<typeof lift>) =>
  fn.blocks().map((block) =>
    block
      .instructions()
      .map(({ op }) => op.name)
      .join(" "),
  );

describe("blocks", () => {
  test.each([
    ["block loop block call 0 end end end", ["call return"]],
    ["local.get 0 if call 0 end", ["br_if", "call br", "return"]],
    ["local.get 0 if unreachable else call 0 end", ["br_if", "unreachable", "call return"]],
    ["block loop call 0 local.get 0 br_if 1 br 0 end end", ["br", "call br_if", "return"]],
    ["loop br 0 end", ["br", "br"]],
    ["block br 1 call 0 loop br 0 end end call 0", ["return"]],
    ["block try_table (catch_all 0) call 0 end return end call 0", ["call", "return", "call return"]],
    ["try nop catch_all call 0 end", ["return"]],
    ["local.get 0 local.get 0 local.get 0 select (result i32) drop", ["select return"]],
  ])("%s", (code, blocks) => {
    expect(outline(lift(`(func) (func (param i32) ${code})`))).toEqual(blocks);
  });

  test("an exit with one way in has no parameters", () => {
    const fn = lift(
      "(func (param i32) (result i32) (block (result i32) (br_if 0 (i32.const 1) (local.get 0)) unreachable))",
    );
    expect(fn.blocks().map((block) => block.params.length)).toEqual([1, 0, 0]);
  });
});

describe("handlers", () => {
  const tagsAt = (code: string) =>
    instructionsOf(lift(`(tag $a) (tag $b) (func) (func ${code})`))
      .filter(({ op }) => op.calls || op.throws)
      .map(({ edges }) => edges.filter((edge) => edge.isHandler).map((edge) => edge.tag?.name ?? "all"));

  test.each([
    ["try try call 0 catch $a end catch $a catch $b end", [["a", "b"]]],
    ["try try call 0 catch_all end catch $a end", [["all"]]],
    ["try try try call 0 delegate 1 catch $a end catch $b end", [["b"]]],
    ["try try call 0 delegate 1 catch_all end", [[]]],
    ["try try call 0 catch $a rethrow 0 end catch $b end", [["a", "b"], ["b"]]],
    ["try_table (catch $b 0) (catch_all 0) (catch $a 0) call 0 end", [["b", "all"]]],
    ["try_table (catch_all 0) return_call 0 end", [[]]],
  ])("%s", (code, tags) => {
    expect(tagsAt(code)).toEqual(tags);
  });

  test("the calls under one clause share its block", () => {
    const calls = instructionsOf(lift("(func try call 0 call 0 catch_all end)")).filter(({ op }) => op.calls);
    expect(calls[0].edges[1].target).toBe(calls[1].edges[1].target);
  });

  test("a nest of many tags keeps them all, in order", () => {
    const tags = Array.from({ length: 200 }, (_, tag) => tag);
    const fn = lift(
      `${"(tag)".repeat(200)} (func ${tags.map((tag) => `try_table (catch ${tag} 0)`).join(" ")} call 0 ${"end ".repeat(200)})`,
    );
    expect(fn.entry.terminator.edges.slice(1).map((edge) => edge.tag?.index)).toEqual(tags.reverse());
  });
});

test("instructions have the offsets of their operators", () => {
  const bytes = assemble("(memory 1) (func (param i32) (if (i32.load (local.get 0)) (then (call 0 (i32.const 1)))))");
  const instructions = instructionsOf(liftLast(bytes));
  expect(instructions.map(({ offset }) => bytes[offset ?? -1])).toEqual([0x28, 0x04, 0x41, 0x10, 0x0b, 0x0b]);
});

test("branch hints become weights", () => {
  const hint = (value: number) => `(@metadata.code.branch_hint "\\0${value}")`;
  const fn = lift(`(import "host" "f" (func)) (func (param i32) (local i64)
    local.get 0 ${hint(1)} if call 0 end local.get 0 ${hint(0)} br_if 0 local.get 0 br_if 0)`);
  const branches = instructionsOf(fn).filter(({ op }) => op.name === "br_if");
  expect(branches.map(({ weights }) => weights)).toEqual([[2000, 1], [1, 2000], undefined]);
  expect(branches[0].edges[0].target.first?.op.name).toBe("call");
});

test("a padded constant keeps its value", () => {
  const fn = liftLast(withBody([0, 0x42, 0xfd, ...Array(8).fill(0xff), 0x7f, 0x1a, 0x0b]));
  expect(fn.entry.first?.imm).toEqual({ kind: "i64", value: -3n });
});

describe("extremes", () => {
  const times = (count: number, make: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => make(index)).join(" ");
  const bump = (local: number) => `local.get ${local} i32.const 1 i32.add local.set ${local}`;

  test.each([
    [
      "20,000 nested blocks",
      20_000,
      `${"block local.get 0 br_if 0 ".repeat(20_000)} ${`${bump(0)} end `.repeat(20_000)}`,
    ],
    ["3,000 nested loops", 6000, `${"loop ".repeat(3000)} ${`${bump(0)} local.get 0 br_if 0 end `.repeat(3000)}`],
    [
      "10,000 nested loops, each with its own counter",
      40_000,
      `(local ${"i32 ".repeat(10_000)}) ${times(10_000, (local) => `local.get 0 local.set ${local + 1} loop`)}
        ${times(10_000, (local) => `${bump(10_000 - local)} local.get 0 br_if 0 end`)}`,
    ],
    ["20,000 nested trys", 20_000, `${"try ".repeat(20_000)} ${"local.get 0 call 0 catch 0 end ".repeat(20_000)}`],
    ["an expression 100,000 deep", 100_000, `${"local.get 0 ".repeat(100_001)} ${"i32.add ".repeat(100_000)} drop`],
    [
      "40,000 locals",
      80_000,
      `(local ${"i32 i32 ".repeat(20_000)}) loop ${times(40_000, (local) => `local.get 0 if ${bump(local + 1)} end`)} br 0 end`,
    ],
    [
      "a br_table of 60,000 targets",
      60_000,
      `${"block ".repeat(60_000)} local.get 0 br_table ${times(60_000, String)} ${`end ${bump(0)} `.repeat(60_000)}`,
    ],
  ])("%s", (_, atLeast, code) => {
    expect(instructionsOf(lift(`(tag) (func (param i32) ${code})`)).length).toBeGreaterThan(atLeast);
  });

  test("a few bytes can name the last of many locals", () => {
    const fn = lift(`(func (result f64) (local ${"i32 ".repeat(30_000)} f64 ${"i64 ".repeat(9)}) local.get 30000)`);
    expect(outline(fn)).toEqual(["f64.const return"]);
  });
});
