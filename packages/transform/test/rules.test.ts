import { compareBehaviour, loadEngine, toNumber } from "@reknit/engines";
import { buildFunction, constantOf, Module, noImmediate, operators } from "@reknit/ir-core";
import { cleanUp, rewriteRules } from "@reknit/transform";
import { expect, test } from "vitest";

const engine = await loadEngine("interpreter");

const small = [0, 1, -1, 2, 3, 4, 8, 16, 24, 31, 32, 33, 48, 56, 63, 64, 127, 128, -128, -129, 255, 256, 65535, 65536];
const samples = {
  i32: [...small, 2 ** 31 - 1, -(2 ** 31)],
  i64: [...small, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), -(2 ** 31) - 1, 2 ** 32 - 1, 2 ** 32, -(2 ** 63)].map(BigInt),
  f32: [0, -0, 1.5, -2, Infinity, NaN],
  f64: [0, -0, 1.5, -2, Infinity, NaN],
  address: [0, 1, 65528, 65532, 65534, 65535, 65536],
};

function variablesOf(part, found = []) {
  if (part.kind === "variable") found[part.slot] ??= part;
  for (const arg of part.args ?? []) variablesOf(arg, found);
  return found;
}

/** A module whose `f` computes these expressions from the rule's variables, or from constants in place of some. */
function moduleFor(rule, parts, constants = []) {
  const module = new Module();
  const memory = module.addMemory({ min: 1n });
  module.addExport("memory", memory);
  const bytes = Uint8Array.from([0x81, 0xff, 0x7f, 0x80, 1, 0xfe, 0x93, 0xc4]);
  for (const value of [0, 65528]) {
    const offset = [{ op: operators["i32.const"], imm: constantOf("i32", value) }];
    module.addData({ mode: { memory, offset }, bytes });
  }
  const params = variablesOf(rule.match).map(({ type }) => type ?? "i32");
  const results = parts.flatMap(({ type }) => type ?? []);
  const handle = module.addFunction({ name: "f", type: { params, results } });
  module.addExport("f", handle);
  buildFunction(module, handle, (b) => {
    const emit = (part) => {
      if (part.kind === "literal") return b.constant(part.constant);
      if (part.kind === "variable") {
        const constant = constants[part.slot];
        return constant === undefined ? b.params[part.slot] : b.constant(constantOf(part.type, constant));
      }
      const imm = part.op.accessBytes > 0 ? { kind: "access", memory, offset: 0n, align: 1 } : noImmediate;
      return b.emit(part.op, part.args.map(emit), imm).results[0];
    };
    const test = (value) => (rule.isCondition ? b.op("select", [b.i32(5), b.i32(7), value]) : value);
    b.return(parts.flatMap((part) => (rule.when.includes(part) ? emit(part) : (test(emit(part)) ?? []))));
  });
  return module;
}

/** Arguments for which the rule's conditions hold. */
function argumentsFor(rule) {
  let state = 1;
  const pick = (list) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return list[(state >>> 8) % list.length];
  };
  const variables = variablesOf(rule.match);
  const conditions = engine.instantiate(engine.compileIr(moduleFor(rule, rule.when)));
  const found = [];
  for (let tries = 0; tries < 5000 && found.length < 60; tries++) {
    const args = variables.map(({ type }) => pick(samples[type ?? "address"]));
    if (conditions.call("f", args).values.every((value) => toNumber(value) !== 0)) found.push(args);
  }
  return found;
}

test("each rule holds at the edges of its operands, and fires", () => {
  const idle = [];
  for (const rule of rewriteRules()) {
    const inputs = argumentsFor(rule);
    expect(inputs.length, rule.text).toBeGreaterThan(10);
    const calls = inputs.map((args) => ({ name: "f", args }));
    const [before, after] = [rule.match, rule.result].map((part) => engine.compileIr(moduleFor(rule, [part])));
    expect(compareBehaviour(engine, before, after, calls, { exactNans: true }), rule.text).toMatchObject({
      kind: "same",
    });

    // A condition on a variable needs a range, which the pass's own tests and the fuzzer supply.
    if (rule.when.some((condition) => !condition.isConstant)) continue;
    const variables = variablesOf(rule.match);
    const fires = inputs.slice(0, 8).every((args) => {
      const module = moduleFor(
        rule,
        [rule.match],
        args.map((arg, slot) => (variables[slot].isConstant ? arg : undefined)),
      );
      return cleanUp(module.lift(module.functions[0]), { memory: true, numberValues: false });
    });
    if (!fires) idle.push(rule.text);
  }
  expect(idle).toEqual([]);
});
