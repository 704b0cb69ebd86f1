import { expect, test } from "vitest";
import { project } from "./command-line.ts";

const wasi = (name, params) =>
  `(import "wasi_snapshot_preview1" "${name}" (func $${name} (param ${params}) (result i32)))`;

/** Prints its command line and then its input, of which it raises the first byte by `shift`. */
const echo = (shift) => `(module
  ${wasi("args_sizes_get", "i32 i32")} ${wasi("args_get", "i32 i32")}
  ${wasi("fd_read", "i32 i32 i32 i32")} ${wasi("fd_write", "i32 i32 i32 i32")}
  (memory (export "memory") 1) (data (i32.const 0) "\\00\\01\\00\\00\\00\\00\\00\\00\\00\\02\\00\\00\\40")
  (func (export "_start")
    (if (call $args_sizes_get (i32.const 16) (i32.const 4)) (then unreachable))
    (drop (call $args_get (i32.const 32) (i32.const 256)))
    (drop (call $fd_read (i32.const 0) (i32.const 8) (i32.const 1) (i32.const 12)))
    (i32.store8 (i32.const 512) (i32.add (i32.load8_u (i32.const 512)) (i32.const ${shift})))
    (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 2) (i32.const 16)))
    (i32.store8 (i32.const 512) (i32.const 0))))`;

test.each(["wasmtime", "v8", "interpreter"])(
  "run and verify give a command its arguments and input on %s",
  (engine) => {
    const { reknit } = project({ "a.wat": echo(0), "copy.wat": echo(0), "b.wat": echo(1), input: "hat" });
    const world = ["--engine", engine, "--stdin", "input", "--", "-x", "y z"];
    expect(reknit("run", "a.wat", ...world)).toMatchObject({ status: 0, stdout: "a.wat\0-x\0y z\0hat", stderr: "" });
    expect(reknit("verify", "a.wat", "copy.wat", ...world).status).toBe(0);
    expect(reknit("verify", "a.wat", "b.wat", ...world)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/differ: .*standard output .*hat" in the first, .*iat" in the second/),
    });
  },
);

test("a start that fails on a stub is neither verified nor profiled", () => {
  const { reknit, list } = project({
    "a.wat": `(module (import "env" "set_up" (func $set_up (result i32)))
      (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
      (func (export "_start") (if (call $set_up) (then (call $exit (i32.const 1))))))`,
  });
  expect(reknit("verify", "a.wat", "a.wat")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/could not be compared: .*"env.set_up"/),
  });
  expect(reknit("profile", "a.wat", "-o", "p")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/stubs that do nothing: env.set_up\n.*no profile was written/),
  });
  expect(list()).toEqual(["a.wat"]);
});

test("a reactor is initialized once, asked or not", () => {
  const { reknit } = project({
    "a.wat": `(module (global (mut i32) (i32.const 0)) (func (export "count") (result i32) global.get 0)
      (func (export "_initialize") (global.set 0 (i32.add (global.get 0) (i32.const 1)))))`,
  });
  expect(reknit("run", "a.wat", "--invoke", "count").stdout).toBe("1\n");
  expect(reknit("run", "a.wat", "--invoke", "_initialize", "--invoke", "count").stdout).toBe("1\n");
});

test("run changes the files of a --dir, and verify only copies of them", () => {
  /** Adds its environment to the file `log` in its first folder. */
  const logger = `(module ${wasi("environ_sizes_get", "i32 i32")} ${wasi("environ_get", "i32 i32")}
    ${wasi("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32")} ${wasi("fd_write", "i32 i32 i32 i32")}
    (memory (export "memory") 1) (data (i32.const 0) "\\00\\01\\00\\00\\00\\00\\00\\00log")
    (func (export "_start")
      (drop (call $environ_sizes_get (i32.const 16) (i32.const 4)))
      (drop (call $environ_get (i32.const 32) (i32.const 256)))
      (if (call $path_open (i32.const 3) (i32.const 0) (i32.const 8) (i32.const 3) (i32.const 0)
        (i64.const 64) (i64.const 0) (i32.const 1) (i32.const 16)) (then unreachable))
      (drop (call $fd_write (i32.load (i32.const 16)) (i32.const 0) (i32.const 1) (i32.const 16)))))`;
  const { run, read } = project({ "a.wat": logger, log: "old " });
  const world = ["--dir", ".::/work", "--env", "A=b=c", "--env", "PASSED"];
  const env = { PASSED: "on", KEPT: "back" };
  expect([run(["verify", "a.wat", "a.wat", ...world], { env }).status, `${read("log")}`]).toEqual([0, "old "]);
  expect([run(["run", "a.wat", ...world], { env }).status, `${read("log")}`]).toEqual([0, "old A=b=c\0PASSED=on\0"]);
});
