import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./command-line.js";

const rare = (bit: number) =>
  `(if (i32.and (local.get $word) (i32.const ${bit})) (then (call $note (i32.const ${bit}))))`;
const flags = `(module
  (global $noted (mut i32) (i32.const 0))
  (func $note (param i32) (global.set $noted (i32.add (global.get $noted) (local.get 0))))
  (func $run (export "run") (param $left i32) (result i32) (local $word i32)
    (loop $next
      (local.set $word (i32.div_u (i32.const 15) (local.get $left)))
      ${[1, 2, 4, 8].map(rare).join("")}
      (br_if $next (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    (global.get $noted)))`;

/** Counts the bytes of its input and its arguments, and exits with the number of arguments beyond its name. */
const command = `(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "args_sizes_get" (func $sizes (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\\40\\00\\00\\00\\01\\00\\00\\00")
  (func (export "_start")
    (loop $next
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (br_if $next (i32.load (i32.const 8))))
    (drop (call $sizes (i32.const 16) (i32.const 20)))
    (call $exit (i32.sub (i32.load (i32.const 16)) (i32.const 1)))))`;

test("a profile lets chr merge, adds up with others, and becomes hints that serve without it", () => {
  const { reknit, read, folder } = project({ "flags.wat": flags });
  const functions = (name) => JSON.parse(read(name)).functions;
  const chr = (input, ...more) => reknit("opt", input, "-o", "out.wasm", "--passes", "chr", ...more).stdout;
  expect(reknit("profile", "flags.wat", "--invoke", "run 9000", "--invoke", "run 1000", "-o", "p").status).toBe(0);
  expect(functions("p")[1]).toMatchObject({ name: "run", calls: 2, loops: [[expect.any(Number), 2, 10000]] });
  expect(chr("flags.wat")).not.toContain("fired 1");
  expect(chr("flags.wat", "--profile", "p")).toContain("fired 1 time");
  expect(reknit("verify", "flags.wat", "out.wasm", "--invoke", "run 99", "--invoke", "run 0").status).toBe(0);

  writeFileSync(join(folder, "windows"), `\uFEFF${`${read("p")}`.replaceAll("\n", "\r\n\t").trimEnd()}`);
  expect(reknit("merge-profiles", "p", "windows", "-o", "p").status).toBe(0);
  expect(functions("p")[1].calls).toBe(4);
  reknit("opt", "flags.wat", "-o", "hinted.wasm", "--passes", "none", "--profile", "p", "--branch-hints");
  expect(chr("hinted.wasm")).toContain("fired 1 time");
});

test("a WASI command gets its arguments and input, and is profiled although it exits", () => {
  const { reknit, read } = project({ "count.wat": command, "input.txt": "seven b" });
  const { status, stderr } = reknit("profile", "count.wat", "-o", "p", "--stdin", "input.txt", "--", "a", "b");
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/warning: .*2/) });
  expect(JSON.parse(read("p")).functions[0].branches).toEqual([[expect.any(Number), 7, 1]]);
});

test("profile does not warn of sections lost from a module that it never writes", () => {
  const rir = 'custom ".debug_info" after=10 "x"\nexport "run" func $run\nfunc $run() {\n return\n}';
  const { reknit } = project({ "in.rir": rir });
  const { stderr } = reknit("profile", "in.rir", "--invoke", "run", "-o", "p");
  expect(stderr).toMatch(/^profiled 1 function/);
});

test("instrument writes a module that runs alike", () => {
  const { reknit } = project({ "flags.wat": flags });
  expect(reknit("instrument", "flags.wat", "-o", "counting.wasm").status).toBe(0);
  const run = (input) => reknit("run", input, "--invoke", "run 99").stdout;
  expect(run("counting.wasm")).toBe(run("flags.wat"));
});

test("a trap writes no profile, a damaged one is refused, and a stale one is reported", () => {
  const { reknit, read, list, folder } = project({ "flags.wat": flags, "new.wat": flags.replace("15", "14") });
  expect(reknit("profile", "flags.wat", "--invoke", "run 0", "-o", "p")).toMatchObject({ status: 1 });
  expect(list()).not.toContain("p");
  reknit("profile", "flags.wat", "--invoke", "run 9000", "-o", "p");
  writeFileSync(join(folder, "cut"), read("p").subarray(0, 99));
  const cut = reknit("opt", "flags.wat", "-o", "out.wasm", "--profile", "cut");
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringMatching(/cut.*line 2/s) });
  writeFileSync(join(folder, "pointer"), "version https://git-lfs.github.com/spec/v1\n");
  expect(reknit("opt", "flags.wat", "-o", "out.wasm", "--profile", "pointer").stderr).toContain("a Git LFS pointer");
  expect(list()).not.toContain("out.wasm");
  const stale = reknit("opt", "new.wat", "-o", "out.wasm", "--profile", "p");
  expect(stale).toMatchObject({ status: 0, stderr: expect.stringContaining("another build") });
});
