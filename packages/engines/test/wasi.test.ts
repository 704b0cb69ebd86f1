import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareBehaviour, engineNames, loadEngine } from "@reknit/engines";
import { describe, expect, it, onTestFinished } from "vitest";

const wasmtime = await loadEngine("wasmtime", { cheapCompile: true });

const signatures = {
  args_get: "i32 i32",
  environ_get: "i32 i32",
  environ_sizes_get: "i32 i32",
  clock_time_get: "i32 i64 i32",
  random_get: "i32 i32",
  fd_read: "i32 i32 i32 i32",
  fd_write: "i32 i32 i32 i32",
  fd_close: "i32",
  fd_seek: "i32 i64 i32 i32",
  fd_prestat_get: "i32 i32",
  poll_oneoff: "i32 i32 i32 i32",
};

/** Exports each WASI function under its own name. `$print` writes a byte to a descriptor. */
const program = (rest = "", imports = "") =>
  wasmtime.wat2wasm(`(module ${imports}
    ${Object.entries(signatures)
      .map(([name, params]) => {
        return `(func $${name} (export "${name}") (import "wasi_snapshot_preview1" "${name}") (param ${params}) (result i32))`;
      })
      .join(" ")}
    (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32))) (memory (export "memory") 1)
    (func $print (param i32 i32) (i64.store (i32.const 0) (i64.const 0x100000008)) (i32.store (i32.const 8) (local.get 1))
      (drop (call $fd_write (local.get 0) (i32.const 0) (i32.const 1) (i32.const 8)))) ${rest})`);
const print = (fd, letter) => `(call $print (i32.const ${fd}) (i32.const ${letter.charCodeAt(0)}))`;
const exit = (status) => `(call $exit (i32.const ${status}))`;

describe.each(engineNames)("WASI on %s", async (name) => {
  const engine = await loadEngine(name, { cheapCompile: true });
  const start = (wasi, rest) => {
    const instance = engine.instantiate(program(rest), {}, { wasi });
    onTestFinished(() => instance.dispose());
    return {
      call: (callee, ...args) => instance.call(callee, args).values[0].value,
      read: (at, length) => Buffer.from(instance.memory().read(at, length)),
      write: (at, ...words) => instance.memory().write(at, new Uint8Array(Uint32Array.from(words).buffer)),
    };
  };

  it("gives arguments, variables and input, and takes output", () => {
    const output = [];
    const stderr = (bytes) => output.push(`${Buffer.from(bytes)}`);
    const { call, read, write } = start({ args: ["é", ""], env: { A: "b" }, stdin: Buffer.from("hello"), stderr });
    expect([call("args_get", 0, 8), read(0, 12).toString("hex")]).toEqual([0, "080000000b000000c3a90000"]);
    expect([call("environ_sizes_get", 0, 4), read(0, 8).toString("hex")]).toEqual([0, "0100000004000000"]);
    expect([call("environ_get", 0, 8), `${read(8, 4)}`]).toEqual([0, "A=b\0"]);
    write(0, 100, 2, 200, 9);
    expect([call("fd_read", 0, 0, 2, 16), read(16, 1)[0]]).toEqual([0, 5]);
    expect([call("fd_read", 0, 0, 2, 16), read(16, 1)[0]]).toEqual([0, 0]);
    write(0, 200, 3, 100, 2);
    expect([call("fd_write", 2, 0, 2, 16), output]).toEqual([0, ["llohe"]]);
  });

  it("answers what it cannot do with an error number", () => {
    const [badf, fault, inval, spipe] = [8, 21, 28, 70];
    const { call, write } = start({ stdout: () => expect.unreachable() });
    write(0, 65535, 2);
    expect([call("fd_write", 1, 0, 1, 8), call("random_get", -1, 2)]).toEqual([fault, fault]);
    expect([call("fd_seek", 1, 0, 0, 8), call("clock_time_get", 9, 0, 8)]).toEqual([spipe, inval]);
    expect([call("fd_prestat_get", 3, 8), call("fd_write", 0, 0, 0, 8)]).toEqual([badf, badf]);
    expect([call("fd_close", 1), call("fd_write", 1, 0, 0, 8)]).toEqual([0, badf]);
  });

  it("has real time and chance, or the same in every run", () => {
    const sample = (repeatable) => {
      const { call, read } = start({ repeatable });
      expect([call("clock_time_get", 0, 0, 0), call("random_get", 8, 16), call("random_get", 24, 16)]).toEqual([
        0, 0, 0,
      ]);
      expect(read(8, 16)).not.toEqual(read(24, 16));
      return { year: new Date(Number(read(0, 8).readBigUInt64LE()) / 1e6).getUTCFullYear(), bytes: read(8, 32) };
    };
    expect(sample(true)).toEqual(sample(true));
    expect(sample(false).bytes).not.toEqual(sample(false).bytes);
    expect([sample(true).year, sample(false).year]).toEqual([2020, new Date().getUTCFullYear()]);
  });

  it("sleeps until the first timer, in no real time if repeatable", () => {
    const { call, read, write } = start({ repeatable: true });
    write(0, 11, 0, 0, 0, 1, 0, 0, 2000);
    write(48, 22, 0, 0, 0, 1, 0, 0, 1000);
    expect([call("poll_oneoff", 0, 100, 2, 200), read(200, 1)[0], read(100, 1)[0]]).toEqual([0, 1, 22]);
    call("clock_time_get", 1, 0, 0);
    expect(read(4, 4).readUInt32LE()).toBe(1000);
  });

  it("serves a start function, and writes to a file", () => {
    const folder = mkdtempSync(join(tmpdir(), "reknit-wasi-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    start({ stdout: join(folder, "out") }, `(func $s ${print(1, "a")} ${print(1, "b")}) (start $s)`);
    expect(readFileSync(join(folder, "out"), "utf8")).toBe("ab");
    expect(() => start({}, `(func $s ${exit(200)}) (start $s)`)).toThrow(/starting, the module exited with status 200/);
  });

  const chance = "(drop (call $random_get (i32.const 32) (i32.const 8)))";
  const time = "(drop (call $clock_time_get (i32.const 0) (i64.const 0) (i32.const 40)))";
  const poke = "(i32.store (i32.const 99) (i32.const 1))";

  it.each([
    ["same", `${chance} ${time} ${exit(3)}`],
    ["same", `${print(1, "a")} unreachable`],
    ["same", `${print(2, "a")} ${exit(71)}`],
    ["same", `call $stub ${exit(0)}`],
    ["different", print(1, "a"), `${poke} ${print(1, "b")}`, /standard output at line 1, byte 0, is "a" .* "b"/],
    ["different", print(2, "a"), "", /standard error .* "a" in the first, "" in the second/],
    ["different", exit(3), exit(4), /first exited with status 3, the second exited with status 4/],
    ["different", print(1, "a"), `${print(1, "a")} ${poke}`, /byte 99.*output and outcomes are the same/],
    ["inconclusive", exit(71), undefined, /status 71 before any output/],
    ["inconclusive", "unreachable", undefined, /unreachable before any output/],
    ["inconclusive", `call $stub ${print(2, "!")} ${exit(1)}`, undefined, /after calling "env.stub"/],
  ])("finds commands %s: %s | %s", (kind, first, second = first, message = undefined) => {
    const [a, b] = [first, second].map((body) =>
      program(`(func (export "_start") ${body})`, '(import "env" "stub" (func $stub))'),
    );
    const verdict = compareBehaviour(engine, a, b, [{ name: "_start" }], { wasi: {} });
    expect(verdict).toMatchObject({ kind, ...(message && { message: expect.stringMatching(message) }) });
  });
});

it.each([
  ["_initialize", `${print(2, "!")} unreachable`, /while initializing/],
  ["quit", exit(0), /"f" was never called/],
])("concludes nothing of a call that %s kept from being made", (name, body, message) => {
  const bytes = program(`(func (export "${name}") ${body}) (func (export "f"))`);
  expect(compareBehaviour(wasmtime, bytes, bytes, [{ name }, { name: "f" }], { wasi: {} })).toMatchObject({
    kind: "inconclusive",
    message: expect.stringMatching(message),
  });
});

it("refuses a WASI import of the wrong type", () => {
  const bytes = program("", '(import "wasi_snapshot_preview1" "fd_sync" (func (param i64) (result i32)))');
  expect(() => wasmtime.instantiate(bytes, {}, { wasi: {} })).toThrow(/"fd_sync" takes \(i32\)/);
});
