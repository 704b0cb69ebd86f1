import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compile } from "../dist/compile.js";

const exportsOf = (source) => new WebAssembly.Instance(new WebAssembly.Module(compile(source))).exports;

test.each([
  ["7", 7],
  ["2 10 - 4 /", -2],
  ["2147483647 1 +", -2147483648],
])("%s is %i", (source, result) => {
  const { run, length } = exportsOf(source);
  expect([run(), run(), length.value]).toEqual([result, result, source.split(" ").length]);
});

test("the memory has room for bytecode and a stack of several pages", () => {
  expect(exportsOf(`${"3 ".repeat(20_000)}${"+ ".repeat(19_999)}`).run()).toBe(60_000);
});

test.each([
  ["", "leaves 0 values"],
  ["1 +", '"+", word 2, needs two operands'],
  ["1 x +", '"x" is neither'],
])("`%s` is refused", (source, message) => expect(() => compile(source)).toThrow(message));

test("the command in the examples' README prints 20", () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  expect(execFileSync(process.execPath, [main, "2 3 + 4 *"], { encoding: "utf8" })).toBe("20\n");
});
