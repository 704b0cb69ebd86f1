import { optimize } from "@reknit/driver";
import { loadEngine } from "@reknit/engines";
import reroll from "@reknit/pass-loop-reroll";
import { expect, test } from "vitest";
import { check, END, each, straight, usualCalls } from "./support.js";

const scale = (k) => `%x# = i32.load offset=${4 * k} %b | %y# = i32.mul %x#, %n | i32.store offset=${4 * k} %a, %y#`;
const conditional = (k) => `%x# = i32.load8_u offset=${k} %b | %c# = i32.lt_u %x#, 90 | br_if %c#, yes#, on#
  yes#: | i32.store offset=${4 * k} %a, %n | br on# | on#:`;

test.each([
  ["calls", "call $log, %i", "call", []],
  ["offsets", scale, "i32.store", []],
  ["a stride known at run time", "%x# = i32.mul %i, %n | %r# = i32.add %a, %x# | i32.store8 %r#, %i", "i32.store8", []],
  ["constants that follow no rule", (k) => scale(k).replace("%n", (k * k * 5) % 13), "i32.store", ["with-table"]],
  ["stores that not every copy makes", conditional, "i32.store", ["with-branches", "with-clamped-base"]],
  ["a sum", "%x# = i32.load %q | %t# = i32.add %s, %x#", "i32.load", ["with-live-out"]],
  ["a hash", "%x# = i32.load8_u %q | %y# = i32.xor %s, %x# | %t# = i32.mul %y#, 31", "i32.xor", ["with-recurrence"]],
  [
    "a comparison that leaves early",
    "%x# = i32.load8_u %q | %c# = i32.lt_u %x#, 20 | br_if %c#, out#, on# | out#: | return %i | on#:",
    "i32.load8_u",
    ["with-branches"],
  ],
  [
    "loops",
    `br in#(%s, 3) | in#(%u#: i32, %k#: i32): | %x# = i32.load %q | %t# = i32.rotl %u#, %x# | i32.store %p, %t#
     %l# = i32.sub %k#, 1 | br_if %l#, in#(%t#, %l#), on# | on#:`,
    "i32.store",
    ["with-inner-loop"],
  ],
])("twelve copies with %s become a loop", async (_, body, operator, traits) => {
  const { codes, count } = await check(straight(body, 12));
  expect(codes).toEqual(expect.arrayContaining(["rolled", ...traits]));
  expect(count(operator)).toBe(1);
});

test("a base that wraps traps in the loop as its offsets did", async () => {
  const args = [-4, -8, -20, -44].flatMap((a) => [0, 1, 2, 3, 4, 5].map((b) => [a, 1024 + 7 * b, 1]));
  const { outcomes } = await check(straight(conditional, 12), { args });
  expect(outcomes.filter(({ kind }) => kind !== "returned").length).toBeGreaterThan(20);
});

test("in a memory that may reach its last page, the first copy stays and conditional offsets do not step", async () => {
  const anySize = { memory: "1" };
  expect((await check(straight(scale, 12), anySize)).count("i32.store")).toBe(2);
  expect((await check(straight(conditional, 12), { ...anySize, fires: false })).codes).toContain("trap-order");
  const assumed = { ...anySize, assume: { lastPageUnused: true } };
  for (const body of [scale, conditional])
    expect((await check(straight(body, 12), assumed)).count("i32.store")).toBe(1);
});

test.each([1, 2, 4, 8])(
  "rolled stores of %i bytes trap at the top of a full memory as their offsets did",
  async (width) => {
    const store = { 1: "i64.store8", 2: "i64.store16", 4: "i64.store32", 8: "i64.store" }[width];
    const stores = each(24, (k) => `(${store} offset=${width * k} (local.get 0) (i64.const ${k + 1}))`);
    const wasmtime = await loadEngine("wasmtime");
    const input = wasmtime.wat2wasm(`(module (memory (export "memory") 1)
    (func (export "grow") (result i32) (memory.grow (i32.const 65535)))
    (func (export "fill") (param i32) ${stores}))`);
    const { bytes, remarks } = optimize(input, { passes: [reroll] });
    expect(remarks).toContainEqual(expect.objectContaining({ code: "rolled" }));
    for (const fitting of [1, 2, 7, 23]) {
      const instance = wasmtime.instantiate(bytes);
      instance.call("grow");
      expect(instance.call("fill", [-width * fitting])).toMatchObject({ trap: "memory-out-of-bounds" });
      expect(instance.memory().read(2 ** 32 - width, 1)).toEqual(Uint8Array.of(fitting));
      expect(instance.memory().read(0, 256)).toEqual(new Uint8Array(256));
      instance.dispose();
    }
  },
);

test("rows of copies become nested loops", async () => {
  const cell = (row, column) => `%x${row}_${column} = i32.load8_u offset=${32 * row + column} %b
    %y${row}_${column} = i32.mul %x${row}_${column}, %n | i32.store16 offset=${64 * row + 2 * column} %a, %y${row}_${column}`;
  const { codes, count } = await check(`${each(6, (row) => each(8, (column) => cell(row, column)))} | return 0`);
  expect([count("i32.store16"), count("br_if")]).toEqual([1, 2]);
  expect(codes).not.toContain("with-table");
});

test("rounds that mix two words become a loop that gives both", async () => {
  const round = (
    k,
  ) => `%r${k} = i32.rotl %y${k}, 5 | %u${k} = i32.add %x${k}, %r${k} | %x${k + 1} = i32.xor %u${k}, ${k + 1000}
    %v${k} = i32.rotl %x${k + 1}, 13 | %y${k + 1} = i32.sub %y${k}, %v${k}`;
  const { count } = await check(
    `%x0 = i32.load %a | %y0 = i32.load %b | ${each(12, round)} | i32.store %a, %x12 | return %y12`,
  );
  expect(count("i32.rotl")).toBeLessThanOrEqual(4);
});

test("a copy that differs is left out", async () => {
  const { count } = await check(straight((k) => (k === 8 ? scale(k).replace("mul", "shl") : scale(k)), 17));
  expect([count("i32.store"), count("i32.shl %\\w+, %n")]).toEqual([3, 1]);
});

test("a value of a copy in the middle survives", async () => {
  await check(straight(scale, 16).replace("return %n", "return %y_7"), { args: [...usualCalls, [END - 40, 0, 3]] });
});

test("copies become loops across the cuts in a giant block", async () => {
  const args = [0, END - 400, END - 2000].map((a) => [a, 8192, 3]);
  const { count } = await check(straight(scale, 600), { args });
  expect(count("i32.store")).toBeLessThanOrEqual(8);
});

test("a giant expression is rolled piece by piece", async () => {
  const hash = "%x# = i32.load8_u %q | %y# = i32.xor %s, %x# | %t# = i32.mul %y#, 31";
  const { count } = await check(straight(hash, 600), { args: [1024, END - 2000].map((b) => [0, b, 3]) });
  expect(count("i32.xor")).toBeLessThanOrEqual(16);
});
