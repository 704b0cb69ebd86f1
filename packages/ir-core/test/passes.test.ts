import { definePass, option, parseModule, printFunction, runPasses } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";

const source = `func $one() -> i32 {
  %n = i32.const 1 @0x10
  return %n
}
func $two() -> i32 {
  %n = i32.const 2
  return %n
}`;

const pass = (name, hooks) => definePass({ name, apiVersion: 1, description: "", ...hooks });
const constants = (module) => module.functions.map(({ body }) => body?.entry.first.imm.value);
const setConstant = (fn, value) => fn.setImmediate(fn.entry.first, { kind: "i32", value });

const scale = pass("scale", {
  options: { by: option.int({ default: 10, min: 1, description: "" }) },
  runFunction(fn, context) {
    setConstant(fn, fn.entry.first.imm.value * context.options.by);
    context.applied(fn.entry.first, { code: "scaled", message: `for ${context.goal}` });
  },
});

describe("the pass manager", () => {
  test("runs passes in order with their options, and keys remarks by function and offset", () => {
    const module = parseModule(source);
    const increment = pass("increment", { runFunction: (fn) => setConstant(fn, fn.entry.first.imm.value + 1) });
    const remarks = runPasses(module, { passes: [scale, increment(), scale({ by: 2 })] });
    expect(constants(module)).toEqual([22, 42]);
    expect(remarks[0]).toEqual({
      kind: "applied",
      pass: "scale",
      code: "scaled",
      message: "for speed",
      functionIndex: 0,
      functionName: "one",
      offset: 16,
    });
  });

  test("shows a pass the original of every callee", () => {
    const seen = [];
    const spy = pass("spy", {
      runFunction: ({ module }) => seen.push(module.lift(module.functions[0]).entry.first.imm.value),
    });
    runPasses(parseModule(source), { passes: [scale, spy] });
    expect(seen).toEqual([1, 1]);
  });

  test("gives a pass its own goal only when the run names none", () => {
    const goals = [];
    const small = pass("small", { goal: "size", runModule: (_, context) => goals.push(context.goal) });
    for (const goal of [undefined, "speed"]) runPasses(parseModule(source), { passes: [small], goal });
    expect(goals).toEqual(["size", "speed"]);
    expect(() => runPasses(parseModule(source), { passes: [small], goal: "small" })).toThrow('"size", not "small"');
  });

  test("an attempt that is undone changes nothing and keeps only its refusals", () => {
    const module = parseModule(source);
    const { body } = module.functions[0];
    const hesitate = pass("hesitate", {
      runFunction: (fn, context) =>
        context.attempt(() => {
          setConstant(fn, 0);
          context.applied(undefined, "did it");
          context.missed(undefined, "too large");
          return false;
        }),
    });
    expect(runPasses(module, { passes: [hesitate] }).map(({ kind }) => kind)).toEqual(["missed", "missed"]);
    expect(module.functions[0].body).toBe(body);
  });

  test("passes after a module pass see all of its work", () => {
    const module = parseModule(source);
    const trace = pass("trace", {
      runModule(module, context) {
        module.addFunction({
          name: "enter",
          type: { params: [], results: [] },
          import: { module: "env", name: "enter" },
        });
        setConstant(context.edit(module.functions[0]), 5);
      },
      runFunction: (fn) => fn.before(fn.entry.last).emit("call", [], fn.module.functions[2]),
    });
    const seen = [];
    const spy = pass("spy", {
      runFunction: ({ module }) => seen.push(printFunction(module.lift(module.functions[1]))),
    });
    runPasses(module, { passes: [scale, trace, spy] });
    expect(constants(module)).toEqual([5, 20, undefined]);
    expect(seen[0]).toContain("call $enter");
  });

  test.each([
    [{ runFunction: () => JSON.parse("{") }, /pass bad failed on one: .*JSON/],
    [{ runFunction: (fn) => fn.remove(fn.entry.first) }, /pass bad failed on one: invalid IR .* %n is not defined/],
    [{ runFunction: (fn) => fn.module.addMemory({ min: 1n }) }, /only runModule may/],
    [
      { runModule: (module) => module.addFunction({ type: { params: [], results: [] } }) },
      /failed on function 2: .*no body/,
    ],
    [{ runModule: (module) => module.addGlobal({ type: "i32" }) }, /failed on the module: .*needs an initial value/],
  ])("blames a faulty pass (%#)", (hooks, message) => {
    expect(() => runPasses(parseModule(source), { passes: [scale, pass("bad", hooks)] })).toThrow(
      expect.objectContaining({ name: "PassError", pass: "bad", message: expect.stringMatching(message) }),
    );
  });
});

test.each([
  [() => scale({ by: 0 }), 'option "by" of scale must be an integer of at least 1, not 0'],
  [() => scale({ bye: 2 }), 'scale has no option "bye"; its options are by'],
  [() => pass("future", { apiVersion: 2, runFunction() {} }), "future declares apiVersion 2"],
  [() => pass("Bad Name", { runFunction() {} }), "lower-case words joined by hyphens"],
  [() => pass("idle", {}), "needs a runFunction or a runModule"],
  [() => runPasses(parseModule(source), { passes: ["scale"] }), "passes[0] is not a pass"],
])("a wrong plugin or option is explained (%#)", (act, message) => {
  expect(act).toThrow(expect.objectContaining({ name: "InputError", message: expect.stringContaining(message) }));
});
