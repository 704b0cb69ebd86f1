import { formatOutcome, loadEngine } from "@reknit/engines";
import { describe, expect, it, onTestFinished } from "vitest";

const wasmtime = await loadEngine("wasmtime");

function start(text, engine = wasmtime) {
  const instance = engine.instantiate(wasmtime.wat2wasm(`(module ${text})`));
  onTestFinished(() => instance.dispose());
  return instance;
}

describe("wasmtime", () => {
  it("runs a WASI command", () => {
    const echo = wasmtime.wat2wasm(`(module
      (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
      (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
      (import "wasi_snapshot_preview1" "args_sizes_get" (func $args (param i32 i32) (result i32)))
      (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
      (memory (export "memory") 1) (data (i32.const 0) "\\40\\00\\00\\00\\40\\00\\00\\00")
      (func (export "_start")
        (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
        (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
        (drop (call $args (i32.const 8) (i32.const 12)))
        (call $exit (i32.load (i32.const 8)))))`);
    const { outcome, stdout } = wasmtime.runCommand(echo, { args: ["echo", "a", "b"], stdin: Buffer.from("hello") });
    expect([outcome, Buffer.from(stdout).toString()]).toEqual([{ kind: "exited", status: 3 }, "hello"]);
  });

  it("describes GC references and traps", () => {
    const instance = start(`(rec (type $s (struct (field i8))) (type $a (array (mut (ref null $s)))))
      (global (ref $a) (array.new_fixed $a 1 (struct.new $s (i32.const 11))))
      (global (export "g") f64 (f64.const 2))
      (func (export "f") (param externref) (result (ref $s) anyref externref anyref (ref null $a))
        (struct.new_default $s) (global.get 0) (extern.convert_any (ref.i31 (i32.const -5)))
        (any.convert_extern (local.get 0)) (ref.null $a))
      (func (export "cast") (drop (ref.cast (ref $s) (global.get 0))))`);
    expect(formatOutcome(instance.call("f", [{ type: "ref", kind: "host", id: 7 }]))).toBe(
      "returned ref:struct ref:array ref:i31:-5 ref:host:7 ref:null",
    );
    expect(instance.global("g").type).toBe("f64");
    expect(instance.call("cast")).toEqual({ kind: "trapped", trap: "cast-failure" });
  });

  it("canonicalizes NaNs only when asked", async () => {
    const text = `(func (export "f") (param f32) (result f32) (f32.add (local.get 0) (local.get 0)))`;
    const add = (engine) => start(text, engine).call("f", [{ type: "f32", bits: 0xffc00123 }]).values[0].bits;
    expect(add(await loadEngine("wasmtime", { canonicalizeNans: true }))).toBe(0x7fc00000);
    expect(add(wasmtime)).toBe(0xffc00123);
  });

  it("names the place of an error in text", () => {
    expect(() => wasmtime.wat2wasm("(module\n  (func i32.nope))")).toThrow(/:2:9/);
  });

  it("refuses fuel that it cannot meter", async () => {
    await expect(loadEngine("wasmtime", { fuel: -1 })).rejects.toThrow(/whole number/);
    expect(() => start(`(func (export "f"))`).call("f", [], 10)).toThrow(/loaded with fuel/);
  });
});
