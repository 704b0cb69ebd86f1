import { compareBehaviour, engineNames, loadEngine } from "@reknit/engines";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, it } from "vitest";

const wasmtime = await loadEngine("wasmtime", { fuel: 1_000_000, cheapCompile: true });
const assemble = (text) => wasmtime.wat2wasm(`(module ${text})`);

const around = (before, after, { memory = '(memory (export "m") 1)', rest = "" } = {}) =>
  assemble(`(import "env" "look" (func $look)) ${memory} (global $g (export "g") (mut f64) (f64.const 0))
    (table (export "t") 1 funcref) (elem declare func $a $b) (func $a) (func $b nop)
    (func $f (export "f") (local $i i32) call $look ${before} call $look ${after}) ${rest}`);
const store = (value, address = 9) => `(i32.store8 (i32.const ${address}) (i32.const ${value}))`;
const setGlobal = (value) => `(global.set $g (f64.const ${value}))`;
const setTable = (name) => `(table.set (i32.const 0) (ref.func ${name}))`;
const different = (aspect, message) => ({ kind: "different", aspect, message: expect.stringMatching(message) });

describe.each(engineNames)("on %s", async (name) => {
  const engine = await loadEngine(name, { cheapCompile: true });
  const compare = (first, second, calls = [{ name: "f" }]) => compareBehaviour(engine, first, second, calls);

  it.each([
    ["memory", store, [1, 2, 0], {}, /host call 2, "env.look"\(\), memory "m" from byte 9 holds 01/],
    ["memory", store, [1, 2, 0], { memory: '(import "env" "m" (memory 1))' }, /host call 2.*"env.m"/],
    ["memory", store, [1, 2, 0], { rest: "(start $f)" }, /^at the start: at host call 2/],
    ["global", setGlobal, [1, 2, 0], {}, /host call 2.*f64:1 in the first, f64:2/],
    ["table", setTable, ["$a", "$b", "$a"], {}, /host call 2.*\$a in the first, ref:function:\$b/],
  ])("a %s that differs only during a host call is a difference (%#)", (aspect, set, values, options, message) => {
    const [first, second] = values.map((value) => around(set(value), set(values[2]), options));
    expect(compare(first, second)).toMatchObject(different(aspect, message));
    expect(compare(first, around(`${set(values[1])} ${set(values[0])}`, set(values[2]), options)).kind).toBe("same");
  });

  it("a memory that the host cannot reach may differ", () => {
    const [first, second] = [1, 2].map((value) => around(store(value), "", { memory: "(memory 1)" }));
    expect(compare(first, second).kind).toBe("same");
  });

  const giving = (value, id = "") => `(func ${id} (result i32) i32.const ${value})`;
  const [one, two] = [giving(1, "$one"), giving(2, "$two")];
  const holding = (item, ...functions) => `${functions.join(" ")} (table (export "t") funcref (elem ${item}))`;
  const imported = '(import "e" "x" (func $x (param f32))) (import "e" "y" (func $y (param f32)))';

  it.each([
    ["different", holding("$one", one, two), holding("$two", one, two)],
    ["different", holding(0, giving(1), giving(2)), holding(1, giving(1), giving(2))],
    ["different", holding("$one", one, two), holding("$two", two, one)],
    ["different", holding("$x", imported), holding("$y", imported)],
    ["different", ...["$one", "$two"].map((id) => `${one} ${two} (global (export "g") funcref (ref.func ${id}))`)],
    ["same", holding("$one $x", imported, one, two), holding("$one $x", imported, two, one)],
    ["same", holding("$one", one), holding("$uno", giving(1, "$uno"))],
    ["same", holding("$one", one), holding(0, "(func (result i32) call 1)", giving(1))],
  ])("functions that are not exported are told apart (%#: %s)", (kind, first, second) => {
    expect(compare(assemble(first), assemble(second), []).kind).toBe(kind);
  });
});

it("pairs the functions of IR with those of a binary on another engine", async () => {
  const interpreter = await loadEngine("interpreter");
  const [first, second] = ["$a", "$b"].map((name) => around(setTable(name), "", { rest: "(start $f)" }));
  const ir = interpreter.compileIr(readModule(first));
  const against = (bytes) => compareBehaviour(interpreter, ir, bytes, [], { secondEngine: wasmtime }).kind;
  expect([against(first), against(second)]).toEqual(["same", "different"]);
});

describe("with too much memory to read at each of many host calls", () => {
  // Reading 8 MiB at each call would come to 80 GiB.
  const late = (before, after) =>
    around(
      `(loop $next (i32.store (i32.shl (local.get $i) (i32.const 9)) (local.get $i)) call $look
        (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 10000)))) ${before}`,
      after,
      { memory: '(memory (export "m") 128)' },
    );
  const compare = (first, second, calls = [{ name: "f" }]) => compareBehaviour(wasmtime, first, second, calls);

  it.each([
    ["memory", [1, 2, 0].map((value) => store(value, 8000001)), /host call 10002.*byte 8000001/],
    ["table", ["$a", "$b", "$a"].map(setTable), /host call 10002.*"t" at 0/],
  ])("a passing difference in a %s is still found", (aspect, [first, second, undo], message) => {
    expect(compare(late(first, undo), late(second, undo))).toMatchObject(different(aspect, message));
  });

  it("other stores to the same effect are the same, also after one has trapped", () => {
    const first = late(`${store(1, 7)} ${store(2, 8)}`, "(i64.store (i32.const 8388604) (i64.const 1))");
    const second = late("(i32.store16 (i32.const 7) (i32.const 0x201))", store(1, 8388608));
    expect(compare(first, second, [{ name: "f" }, { name: "f" }]).kind).toBe("same");
  });
});
