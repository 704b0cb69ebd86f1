import { lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { columns, project } from "./command-line.ts";

const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
// A function declared to return an i32, whose code gives an i64.
const illTyped = Uint8Array.of(...header, 1, 5, 1, 0x60, 0, 1, 0x7f, 3, 2, 1, 0, 10, 6, 1, 4, 0, 0x42, 0, 0x0b);

test("the README's commands transform the example and keep its behaviour", () => {
  const { reknit, read } = project({ "in.wasm": columns });
  const opt = reknit("opt", "in.wasm", "-o", "out.wasm", "--remarks", "remarks.json");
  expect(opt).toMatchObject({ status: 0, stderr: "" });
  expect(opt.stdout).toMatch(/loop-interchange +fired 1 time in 1 function/);
  expect(opt.stdout).toContain(`${columns.length} -> `);
  expect(JSON.parse(read("remarks.json"))).toMatchObject({
    version: 1,
    remarks: expect.arrayContaining([
      expect.objectContaining({
        kind: "applied",
        pass: "loop-interchange",
        functionName: "fade",
        offset: expect.any(Number),
      }),
    ]),
  });
  expect(reknit("verify", "in.wasm", "out.wasm", "--invoke", "demo 300", "--invoke", "demo 3").status).toBe(0);
});

test("opt needs no engine", () => {
  const { run } = project({ "in.wasm": columns });
  const env = { WASMTIME_LIB: "missing.so" };
  expect(run(["opt", "in.wasm", "-o", "out.wasm"], { env }).status).toBe(0);
  expect(run(["run", "in.wasm", "--invoke", "demo 1"], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("WASMTIME_LIB"),
  });
});

test("--passes none gives the input back, and --rewrite-all lowers every function", () => {
  const { reknit, read } = project({ "in.wasm": columns });
  expect(reknit("opt", "in.wasm", "-o", "out.wasm", "--passes", "none").stdout).toContain("0 rewritten, 2 unchanged");
  expect(read("out.wasm")).toEqual(columns);
  const { stdout } = reknit("opt", "in.wasm", "-o", "out.wasm", "--passes", "none", "--rewrite-all");
  expect(stdout).toContain("2 rewritten, 0 unchanged, 0 copied");
});

describe("bad input exits 2, names the cause and the place, and leaves the output alone", () => {
  test.each([
    ["cut.wasm", columns.subarray(0, 200), /cut\.wasm: .* at byte offset \d+/],
    ["typed.wasm", illTyped, /i32.*i64.* at byte offset 26/],
    ["page.wasm", "<!doctype html><title>404</title>", /HTML.* at byte offset 0/],
    ["packed.wasm", gzipSync(columns), /gzip.* at byte offset 0/],
    ["pointer.wasm", "version https://git-lfs.github.com/spec/v1\n", /Git LFS.* at byte offset 0/],
    ["page.wat", "<!doctype html><title>404</title>", /page\.wat: this is an HTML/],
    ["packed.rir", gzipSync("rir 1"), /packed\.rir: this is gzip/],
    ["empty.wasm", "", /empty.* at byte offset 0/],
    ["syntax.wat", "(module\n  (func i32.addd))", /syntax\.wat: .* at line 2, column 9/],
    ["typed.wat", "(module\n  (func (result i32)\n    i64.const 0))", /type mismatch.* at line 3/],
    ["syntax.rir", "func $f() {\n  retrun\n}", /syntax\.rir: .*retrun.* at line 2, column 3/],
    ["wide.rir", Buffer.from("\uFEFFrir 1", "utf16le"), /save it as UTF-8/],
  ])("%s", (name, content, message) => {
    const { reknit, read, list } = project({ [name]: content, "out.wasm": "precious" });
    const { status, stderr } = reknit("opt", name, "-o", "out.wasm");
    expect(stderr).toMatch(message);
    expect(stderr.trimEnd().split("\n")).toHaveLength(1);
    expect(status).toBe(2);
    expect(`${read("out.wasm")}`).toBe("precious");
    expect(list()).toEqual([name, "out.wasm"].sort());
  });
});

test.each([
  [["missing.wasm", "-o", "out.wasm"], "cannot read missing.wasm: no such file"],
  [[".", "-o", "out.wasm"], "it is a folder"],
  [["in.wasm"], "--output"],
  [["in.wasm", "-o", "out.wasm", "--remarks", "no/such.json"], "cannot write no/such.json"],
  [["in.wasm", "-o", "out.wasm", "--passes", "chrr"], 'no pass named "chrr". The passes are'],
  [["in.wasm", "-o", "out.wasm", "--option", "chr.speed=9"], 'chr has no option "speed"'],
  [["in.wasm", "-o", "out.wasm", "-Os", "--passes", "chr"], "-Os cannot be used with --passes"],
  [["in.wasm", "-o", "out.wasm", "--remarks", "./out.wasm"], "two outputs name this file"],
  [["in.wasm", "-o", "out.wasm", "--profile", "in.wasm"], "in.wasm: this is a WebAssembly module"],
  [["in.wasm", "-o", "out.wasm", "--threads", "0"], "at least 1"],
  [["in.wasm", "-o", "out.wasm", "--frobnicate"], "unknown option"],
])("opt %j is bad usage, and writes nothing", (args, message) => {
  const { reknit, list } = project({ "in.wasm": columns });
  expect(reknit("opt", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(list()).toEqual(["in.wasm"]);
});

test("pipes, the input's own path, a link and any thread count give the same bytes", () => {
  const { reknit, run, read, folder } = project({ "in.wasm": columns, "my app.wasm": columns, "real.wasm": "" });
  symlinkSync("real.wasm", join(folder, "link.wasm"));
  reknit("opt", "in.wasm", "-o", "link.wasm", "--rewrite-all");
  expect(lstatSync(join(folder, "link.wasm")).isSymbolicLink()).toBe(true);
  const expected = read("real.wasm");
  expect(expected).not.toEqual(columns);
  expect(run(["opt", "-", "-o", "-", "--rewrite-all"], { input: columns }).bytes).toEqual(expected);
  reknit("opt", "my app.wasm", "-o", "my app.wasm", "--rewrite-all", "--threads", "3");
  expect(read("my app.wasm")).toEqual(expected);
});

test("--print-after, --time-passes and --bisect-limit show and limit the changes", () => {
  const { reknit, read } = project({ "in.wasm": columns });
  const watched = reknit("opt", "in.wasm", "-o", "out.wasm", "--print-after", "loop-interchange", "--time-passes");
  expect(watched.stderr).toMatch(
    /; after loop-interchange\n; nest at [\s\S]*; schedule\n[\s\S]*\nfunc \$fade[\s\S]*!guard[\s\S]* ms +\d+% +chr/,
  );
  expect(reknit("opt", "in.wasm", "-o", "out.wasm", "--bisect-limit", "1").stderr).toContain(
    "loop-interchange on fade",
  );
  reknit("opt", "in.wasm", "-o", "out.wasm", "--bisect-limit", "0");
  expect(read("out.wasm")).toEqual(columns);
});

test("--version and --help succeed, and no command is bad usage", () => {
  const { reknit } = project();
  expect(reknit("--version")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
  expect(reknit("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("reknit opt app.wasm") });
  expect(reknit().status).toBe(2);
});
