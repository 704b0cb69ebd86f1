import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { rewrite } from "../dist/spec/rewrite.js";
import { createBench, runScript } from "../dist/spec/script.js";
import { Tally } from "../dist/spec/tally.js";

const bench = await createBench(rewrite);

async function run(source, overrides = {}) {
  const tally = new Tally();
  await runScript({ ...bench, ...overrides }, "test.wast", source, tally);
  return tally;
}

const library = `(module $library (; a (; nested ;) comment ;)
  (global (export "seven") i32 (i32.const 7)) (tag $oops)
  (func (export "divide") (param i32 i32) (result i32) (i32.div_s (local.get 0) (local.get 1)))
  (func (export "same") (param v128) (result v128) local.get 0)
  (func (export "pass") (param externref) (result externref) local.get 0)
  (func (export "throw") throw $oops))`;
const divide = (a, b) => `(invoke "divide" (i32.const ${a}) (i32.const ${b}))`;
const same = (lanes) => `(invoke "same" (v128.const f32x4 ${lanes}))`;

describe("the spec runner", () => {
  it("passes assertions that hold", async () => {
    const tally = await run(`${library}
      (assert_return ${divide("-0x1_0", 4)} (i32.const 0xfffffffc))
      (assert_return ${divide(4, 4)} (either (i32.const 0) (i32.const 1)))
      (assert_return ${same("-nan nan:0x400001 0x1p-1 -0")} (v128.const f32x4 nan:canonical nan:arithmetic 0.5 -0))
      (assert_return (invoke "pass" (ref.extern 3)) (ref.extern 3))
      (assert_trap ${divide(1, 0)} "integer divide by zero")
      (assert_exception (invoke "throw"))
      (register "lib")
      (module (import "lib" "seven" (global i32)) (import "spectest" "print_i32" (func (param i32))))
      (assert_return (get $library "s\\65v\\u{65}n") (i32.const 7))
      (assert_unlinkable (module (import "lib" "seven" (global i64))) "incompatible import type")
      (assert_trap (module (func unreachable) (start 0)) "unreachable")
      (assert_invalid (module (func (result i32))) "type mismatch")
      (assert_malformed (module binary "\\00asm") "unexpected end")`);
    expect([tally.failures, tally.passed, tally.skips.total]).toEqual([[], 13, 0]);
    expect(tally.checks.get("on interpreter")).toBe(11);
  });

  it.each([
    `(assert_return ${divide(4, 4)} (i32.const 2))`,
    `(assert_return ${divide(4, 4)} (i64.const 1))`,
    `(assert_return ${divide(4, 4)})`,
    `(assert_return ${same("nan:0x400001 0 0 0")} (v128.const f32x4 nan:canonical 0 0 0))`,
    `(assert_return ${same("nan:0x1 0 0 0")} (v128.const f32x4 nan:arithmetic 0 0 0))`,
    `(assert_return ${same("0 0 0 0")} (v128.const f32x4 0 0 0 -0))`,
    `(assert_return (invoke "pass" (ref.extern 3)) (ref.extern 4))`,
    `(assert_trap ${divide(1, 0)} "integer overflow")`,
    `(assert_exception ${divide(1, 0)})`,
    `(assert_unlinkable (module) "unknown import")`,
    `(invoke "absent")`,
    `(assert_return (invoke "divide"`,
  ])("fails %s", async (assertion) => {
    expect((await run(`${library}\n${assertion}`)).failures).toEqual([expect.stringMatching(/^test\.wast:7: /)]);
  });

  it("catches a rewrite that miscompiles, or that accepts a malformed module", async () => {
    const wrong = bench.wasmtime.wat2wasm(library.replace("div_s", "div_u"));
    const script = `${library} (assert_return ${divide(-4, 2)} (i32.const -2)) (assert_malformed (module binary "") "empty")`;
    expect((await run(script, { rewrite: () => ({ bytes: wrong, rewritten: 0, copied: [] }) })).failures).toEqual([
      "test.wast:6: wasmtime: expected (i32.const -2), but it returned i32:2147483646",
      "test.wast:6: Reknit accepted a module that is malformed: empty",
    ]);
  });

  it("runs folded legacy exceptions on V8, and converted on wasmtime", async () => {
    const tally = await run(`(module (tag $e (param i32)) (func (export "f") (result i32)
        (try (result i32) (do (try (do (throw $e (i32.const 5))) (delegate 0)) (i32.const 0)) (catch $e))))
      (assert_return (invoke "f") (i32.const 5))`);
    expect(tally.failures).toEqual([]);
    expect(Object.fromEntries(tally.checks)).toEqual({
      "on v8": 2,
      "on wasmtime": 2,
      "on interpreter": 2,
      "that Reknit assembles valid text": 1,
    });
  });

  it("searches folders, explains skips, and ends with the totals", () => {
    const folder = mkdtempSync(join(tmpdir(), "reknit-spec-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, "inner"));
    writeFileSync(
      join(folder, "inner", "gc.wast"),
      `(module (func (export "f") (result anyref) (ref.i31 (i32.const 1)))) (assert_return (invoke "f") (ref.i31))
       (assert_malformed (module quote "(func i32.nope)") "unknown operator") (thread)`,
    );
    const main = fileURLToPath(new URL("../dist/spec/main.js", import.meta.url));
    const spec = () => spawnSync(process.execPath, [main, folder], { encoding: "utf8" });
    expect(spec()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/copied: 0\n.*thread is not supported.*\n3 passed, 0 failed, 1 skipped\n$/s),
    });
    writeFileSync(join(folder, "bad.wast"), "(module (func (result i32)))");
    expect(spec().status).toBe(1);
  });
});
