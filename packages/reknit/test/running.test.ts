import { describe, expect, test } from "vitest";
import { columns, project } from "./command-line.ts";

const counter = (step) => `(module
  (memory (export "memory") 1)
  (func (export "add") (param i32 i64 f64) (result i32 i64 f64)
    (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const ${step})))
    (i32.add (local.get 0) (i32.const 1)) (i64.add (local.get 1) (i64.const 1)) (f64.neg (local.get 2)))
  (func (export "count") (result i32) (i32.load (i32.const 8)))
  (func (export "spin") (loop (br 0)))
  (func (export "divide") (param i32) (result i32) (i32.div_u (i32.const 6) (local.get 0))))`;

const catching = `tag $oops(i32)
export "main" func $main
func $main() -> i32 {
  throw $oops, 7 catch $oops (%code) caught(%code)
caught(%result: i32):
  return %result
}`;

describe.each(["wasmtime", "v8", "interpreter"])("run on %s", (engine) => {
  test("prints results in order from one instance, and exits 1 at a trap", () => {
    const calls = ["add 0xffffffff 9007199254740993 1.5", "count", "divide 0", "count"].flatMap((call) => [
      "--invoke",
      call,
    ]);
    expect(project({ "a.wat": counter(1) }).reknit("run", "a.wat", "--engine", engine, ...calls)).toMatchObject({
      status: 1,
      stdout: "0 9007199254740994 -1.5\n1\n",
      stderr: "error: divide trapped: divide-by-zero\n",
    });
  });

  test("takes IR with exceptions", () => {
    expect(project({ "a.rir": catching }).reknit("run", "a.rir", "--engine", engine, "--invoke", "main").stdout).toBe(
      "7\n",
    );
  });
});

test.each([
  [[], "say what to call"],
  [["--invoke", "ad 1"], "the module exports add, count"],
  [["--invoke", "divide"], "divide takes (i32), but 0 given"],
  [["--invoke", "divide 1.5"], "1.5 is not of type i32"],
])("run %j is bad usage", (args, message) => {
  const result = project({ "a.wat": counter(1) }).reknit("run", "a.wat", ...args);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("verify finds a difference that only memory shows, and does not pass what it could not compare", () => {
  const { reknit } = project({ "a.wat": counter(1), "b.wat": counter(2) });
  expect(reknit("verify", "a.wat", "b.wat", "--invoke", "divide 0").status).toBe(0);
  expect(reknit("verify", "a.wat", "b.wat", "--invoke", "add 1 2 3")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/differ: call 1 .*memory/),
  });
  expect(reknit("verify", "a.wat", "b.wat", "--invoke", "spin", "--fuel", "1000")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("could not be compared"),
  });
});

test("verify runs each exception encoding on an engine that takes it", () => {
  const { reknit } = project({ "a.rir": catching });
  reknit("opt", "a.rir", "-o", "legacy.wasm", "--exceptions", "legacy");
  reknit("opt", "legacy.wasm", "-o", "exnref.wasm", "--exceptions", "exnref");
  expect(reknit("run", "legacy.wasm", "--engine", "wasmtime", "--invoke", "main").status).toBe(2);
  expect(reknit("run", "exnref.wasm", "--engine", "wasmtime", "--invoke", "main").stdout).toBe("7\n");
  expect(reknit("verify", "legacy.wasm", "exnref.wasm", "--invoke", "main").stdout).toContain("both returned i32:7");
});

test("what print writes is the same program, also from standard input and as Windows saves it", () => {
  const text = project({ "a.wasm": columns }).reknit("print", "a.wasm").stdout;
  const windows = (source) => `\uFEFF${source.replaceAll("\n", "\r\n").trimEnd()}`;
  const { reknit, run } = project({ "a.wasm": columns, "a.rir": windows(text), "a.wat": windows(counter(1)) });
  expect(reknit("verify", "a.wasm", "a.rir", "--invoke", "demo 40").status).toBe(0);
  expect(run(["print", "-"], { input: text }).stdout).toBe(text);
  expect(run(["print", "-"], { input: counter(1) }).stdout).toBe(reknit("print", "a.wat").stdout);
});

test("print --function takes a name, an export or an index, and keeps a hostile name as text", () => {
  const { reknit } = project({ "a.rir": 'export "out" func $0\nfunc $"\\1b[2J"() {\n  return\n}' });
  for (const name of ["out", "0", "\u001b[2J"]) {
    expect(reknit("print", "a.rir", "--function", name).stdout).toBe('func $"\\1b[2J"() {\nb0:\n  return\n}\n');
  }
  expect(reknit("print", "a.rir", "--function", "f")).toMatchObject({
    status: 2,
    stderr: 'error: the module has no function "f"; it has out, \\u{1b}[2J\n',
  });
});
