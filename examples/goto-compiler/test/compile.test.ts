import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { formatOutcome, loadEngine, toNumber } from "@reknit/engines";
import { describe, expect, test } from "vitest";
import { compile } from "../dist/compile.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const engines = { legacy: await loadEngine("v8"), exnref: await loadEngine("wasmtime") };

function run(source, exceptions) {
  const printed = [];
  const print = ([value]) => {
    printed.push(toNumber(value));
    return [value];
  };
  const instance = engines[exceptions].instantiate(compile(source, exceptions), { env: { print } });
  const outcome = instance.call("main");
  instance.dispose();
  return { printed, outcome };
}

describe.each(["legacy", "exnref"])("with %s exceptions", (exceptions) => {
  test.each([
    ["collatz", [0, 8, 111]],
    ["retry", [91, 7, 5, 1005]],
    ["tangle", [12312314, 4212314, 234]],
  ])("%s.goto prints %j", (name, expected) => {
    const { printed, outcome } = run(readFileSync(pathOf(`../programs/${name}.goto`), "utf8"), exceptions);
    expect([printed, formatOutcome(outcome)]).toEqual([expected, "returned i32:0"]);
  });

  test.each([
    ["print(2 + 3 * -4 - 1); print(7 - 2 - 1 == 4); print(2147483647 + 1);", [-11, 1, -2147483648]],
    ["if 0 print(1); else if 2 print(2); else print(3);", [2]],
    ["goto end; var x = 5; end: print(x);", [0]],
    ["var x = 1; try { x = 2; throw 9; } catch e { print(x + e); }", [11]],
    ["var e = 4; goto inside; try { throw 1; } catch e { inside: print(e); }", [4]],
    ["try { try { throw 1; } catch e { throw e + 1; } } catch e { print(e); }", [2]],
  ])("%s", (body, expected) => {
    expect(run(`fn main() { ${body} }`, exceptions).printed).toEqual(expected);
  });

  test("a goto out of a try leaves its handler behind", () => {
    const { printed, outcome } = run("fn main() { try { goto out; } catch e { print(e); } out: throw 3; }", exceptions);
    expect([printed, outcome]).toMatchObject([[], { kind: "threw", tag: "throw" }]);
  });
});

test.each([
  ["fn f() { goto away; }", "there is no label away at line 1, column 15"],
  ["fn f() {\na: a: }", "label a is placed twice at line 2, column 4"],
  ["fn f() { x = 1; }", "there is no variable x"],
  ["fn f(x) { var x = 1; }", "x is declared twice"],
  ["fn f() { g(); }", "there is no function g"],
  ["fn f() { f(1); }", "f takes 0 arguments, not 1"],
  ["fn print() {}", "there is already a function print"],
  ["fn f() { return 1 }", 'expected ";" but found "}"'],
  ["fn f() {", "expected an expression but found the end"],
  ["fn f() { return 4294967296; }", "a number below"],
  ["fn f() { ? }", 'unexpected "?" at line 1, column 10'],
  [`fn f() { ${"(".repeat(100_000)}`, "levels of nesting"],
])("faulty program %#", (source, message) => {
  expect(() => compile(source, "exnref")).toThrow(message);
});

test("the command line runs a program, and explains a missing one", () => {
  const command = (file) => spawnSync(process.execPath, [pathOf("../dist/main.js"), "run", file], { encoding: "utf8" });
  expect(command(pathOf("../programs/collatz.goto"))).toMatchObject({ status: 0, stdout: "0\n8\n111\n" });
  expect(command(pathOf("missing.goto"))).toMatchObject({ status: 2, stderr: expect.stringContaining("missing.goto") });
});
