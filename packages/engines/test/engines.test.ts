import { engineNames, formatOutcome, loadEngine, toValue, trapClass } from "@reknit/engines";
import { describe, expect, it, onTestFinished } from "vitest";

const { wat2wasm } = await loadEngine("wasmtime").then((engine) => ({ wat2wasm: (text) => engine.wat2wasm(text) }));

const awkward = [
  { type: "i32", value: -2 },
  { type: "i64", value: -(2n ** 63n) },
  { type: "f32", bits: 0xffa00001 },
  { type: "f64", bits: 0xfff4000000000001n },
  { type: "v128", bits: 0xfedcba9876543210f123456789abcdefn },
  { type: "ref", kind: "host", id: 0 },
];
const types = "i32 i64 f32 f64 v128 externref";
const getAll = awkward.map((_, index) => `local.get ${index}`).join(" ");

describe.each(engineNames)("%s", async (name) => {
  const engine = await loadEngine(name, { fuel: 10_000_000 });
  const start = (text, imports) => {
    const instance = engine.instantiate(wat2wasm(`(module ${text})`), imports);
    onTestFinished(() => instance.dispose());
    return instance;
  };
  const catchAll = (body, handler) =>
    name === "v8"
      ? `try ${body} catch_all ${handler} end`
      : `(block $out (block $h (try_table (catch_all $h) ${body}) br $out) ${handler})`;

  it("passes every type through a call and a host function bit for bit", () => {
    const seen = [];
    const echo = (args) => {
      seen.push(args);
      return args;
    };
    const instance = start(
      `(import "env" "echo" (func $echo (param ${types}) (result ${types})))
       (func (export "f") (param ${types}) (result ${types}) ${getAll} call $echo)`,
      { env: { echo } },
    );
    expect(instance.call("f", awkward)).toEqual({ kind: "returned", values: awkward });
    expect(seen).toEqual([awkward]);
  });

  it("gives plain numbers the parameter's type, and refuses what does not fit", () => {
    const instance = start(
      `(func (export "f") (param i32 i64 f32) (result i32 i64 f32) local.get 0 local.get 1 local.get 2)`,
    );
    expect(formatOutcome(instance.call("f", [0xffffffff, 5, 0.5]))).toBe("returned i32:-1 i64:5 f32:0.5");
    expect(() => instance.call("f", [1])).toThrow(/3 parameters \(i32 i64 f32\), but was given 1/);
    expect(() => instance.call("f", [0.5, 1, 1])).toThrow(/parameter 1 of "f": expected i32/);
    expect(() => instance.call("g")).toThrow(/no function named "g"; it has "f"/);
  });

  it.each([
    ["unreachable", "unreachable"],
    ["memory-out-of-bounds", "(drop (i32.load (i32.const 65533)))"],
    ["table-out-of-bounds", "(call_indirect (i32.const 2))"],
    ["divide-by-zero", "(drop (i32.rem_u (i32.const 1) (i32.const 0)))"],
    ["integer-overflow", "(drop (i32.div_s (i32.const 0x80000000) (i32.const -1)))"],
    ["invalid-conversion", "(drop (i32.trunc_f32_s (f32.const nan)))"],
    ["null-call", "(call_indirect (i32.const 1))"],
    ["signature-mismatch", "(drop (call_indirect (result i32) (i32.const 0)))"],
    ["unaligned-atomic", "(drop (i32.atomic.load (i32.const 1)))"],
    ["wait-on-unshared", "(drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const 0)))"],
    ["stack-overflow", "call $f"],
  ])("reports the trap %s", (trap, body) => {
    const outcome = start(`(memory 1) (table 2 funcref) (elem (i32.const 0) $f) (func $f (export "f") ${body})`).call(
      "f",
    );
    expect(outcome.kind).toBe("trapped");
    if (name === "v8") expect(trapClass(outcome.trap)).toBe(trapClass(trap));
    else expect(outcome.trap).toBe(trap);
  });

  it("reports a stack that runs out between host calls, past any handler", () => {
    const instance = start(
      `(import "env" "h" (func $h (param f32))) (func $f (export "f") (call $h (f32.const 1)) ${catchAll("call $f", "")})`,
      { env: { h: () => [] } },
    );
    expect(instance.call("f")).toEqual({ kind: "trapped", trap: "stack-overflow" });
  });

  it("stops an endless loop, and refuels for the next call", () => {
    const instance = start(`(func (export "spin") (loop br 0)) (func (export "rest"))`);
    expect(instance.call("spin", [], 1000)).toEqual({ kind: "out-of-fuel" });
    expect(instance.call("rest")).toEqual({ kind: "returned", values: [] });
  });

  it("reports an uncaught exception by its tag's export name", () => {
    const instance = start(`(tag $private (param i32)) (tag $t (export "t") (param ${types}))
      (func (export "f") (param ${types}) ${getAll} throw $t) (func (export "g") (throw $private (i32.const 1)))`);
    expect(instance.call("f", awkward)).toEqual({ kind: "threw", tag: "t", payload: awkward });
    expect(instance.call("g")).toEqual({ kind: "threw", tag: undefined, payload: [] });
  });

  it("lets a host function throw, trap or fail, and only the first be caught", () => {
    const thrown = { kind: "threw", tag: "t", payload: awkward };
    let behave = () => thrown;
    const instance = start(
      `(import "env" "h" (func $h)) (tag (export "t") (param ${types})) (func (export "bare") call $h)
       (func (export "guarded") (result i32) ${catchAll("call $h", "(return (i32.const 1))")} i32.const 0)`,
      { env: { h: () => behave() } },
    );
    expect(instance.call("bare")).toEqual(thrown);
    expect(formatOutcome(instance.call("guarded"))).toBe("returned i32:1");
    behave = () => ({ kind: "trapped", trap: "divide-by-zero" });
    expect(formatOutcome(instance.call("guarded"))).toBe("trapped: divide-by-zero");
    behave = () => JSON.parse("{");
    expect(() => instance.call("guarded")).toThrow(SyntaxError);
    behave = () => [];
    expect(formatOutcome(instance.call("guarded"))).toBe("returned i32:0");
  });

  it("lets a host function call back in", () => {
    const instance = start(
      `(import "env" "h" (func $h (param i32) (result i32)))
       (func (export "f") (param i32) (result i32) (i32.add (local.get 0) (call $h (local.get 0))))`,
      { env: { h: ([n]) => (n.value === 0 ? [0] : instance.call("f", [n.value - 1]).values) } },
    );
    expect(formatOutcome(instance.call("f", [10]))).toBe("returned i32:55");
  });

  it.each(["1 2", "1 2 shared"])("reads and writes a memory (%s) as it grows", (limits) => {
    const instance = start(`(memory (export "m") ${limits}) (func (export "grow") (drop (memory.grow (i32.const 1))))`);
    const memory = instance.memory();
    memory.write(65534, Uint8Array.of(9, 1, 2).subarray(1));
    expect(() => memory.read(65534, 3)).toThrow(/outside "m"/);
    instance.call("grow");
    expect(memory.byteLength()).toBe(131072);
    expect(memory.read(65534, 3)).toEqual(Uint8Array.of(1, 2, 0));
    instance.dispose();
    expect(() => memory.read()).toThrow(/disposed/);
  });

  it("reads and writes globals, and reads tables", () => {
    const zeros = [
      "i32.const 0",
      "i64.const 0",
      "f32.const 0",
      "f64.const 0",
      "v128.const i64x2 0 0",
      "ref.null extern",
    ];
    const globals = types.split(" ").map((type, at) => `(global (export "g${at}") (mut ${type}) (${zeros[at]}))`);
    const instance = start(`${globals.join(" ")} (table (export "t") 3 funcref) (elem (i32.const 1) $f $g)
      (func $f (export "f")) (func $g)`);
    awkward.forEach((value, at) => {
      instance.global(`g${at}`).set(value);
      expect(instance.global(`g${at}`).get()).toEqual(value);
    });
    expect([0, 1, 2].map((index) => instance.table("t").get(index))).toEqual([
      { type: "ref", kind: "null" },
      { type: "ref", kind: "function", name: "f" },
      { type: "ref", kind: "function", name: undefined },
    ]);
  });

  it("links instances of one store by every kind of export", () => {
    const store = engine.createStore();
    onTestFinished(() => store.dispose());
    const library = store.instantiate(
      wat2wasm(`(module (func (export "f") (result f32) f32.const 3) (memory (export "m") 1) (table (export "t") 4 funcref)
        (global (export "g") (mut i32) (i32.const 0)) (tag (export "e") (param f32)))`),
    );
    const user = wat2wasm(`(module (import "" "f" (func (result f32))) (import "" "m" (memory 1))
      (import "" "t" (table 1 funcref)) (import "" "g" (global (mut i32))) (import "" "e" (tag (param f32)))
      (data (i32.const 0) "x") (func (export "run") (global.set 0 (table.size)) (throw 0 (call 0))))`);
    const imports = (entry) => library.exports.get(entry.name);
    expect(formatOutcome(store.instantiate(user, imports).call("run"))).toBe('threw "e"(f32:3)');
    expect(library.global("g").get()).toEqual(toValue(4, "i32"));
    expect(library.memory().read(0, 1)[0]).toBe(120);
    expect(() => engine.instantiate(user, imports)).toThrow(/another store/);
    const greedy = wat2wasm(`(module (import "" "m" (memory 2)))`);
    expect(() => store.instantiate(greedy, imports)).toThrow(expect.objectContaining({ stage: "link" }));
  });

  it("says at which stage a module failed", () => {
    const failure = (fields) => expect.objectContaining({ name: "EngineError", ...fields });
    expect(engine.validate(wat2wasm("(module)"))).toBeUndefined();
    expect(engine.validate(new Uint8Array())).toBeTypeOf("string");
    expect(() => start("(func (result i32))")).toThrow(failure({ stage: "compile" }));
    expect(() => start(`(import "constructor" "name" (func))`)).toThrow(/"constructor" "name" is missing/);
    expect(() => start(`(memory 0) (data (i32.const 0) "x")`)).toThrow(
      failure({ stage: "start", outcome: { kind: "trapped", trap: "memory-out-of-bounds" } }),
    );
  });
});
