import { compareBehaviour, formatOutcome, loadEngine } from "@reknit/engines";
import { parseModule, printModule } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect } from "vitest";

const interpreter = await loadEngine("interpreter", { fuel: 1e8 });
export const engines = {
  legacy: await loadEngine("v8"),
  exnref: await loadEngine("wasmtime", { fuel: 1e8, cheapCompile: true }),
};

/** Runs the IR on the interpreter and its lowered form on a real engine, and returns how each call ended. */
export function expectSameBehaviour(module, calls, encodings = ["exnref", "legacy"]) {
  let outcomes = [];
  for (const exceptions of encodings) {
    const bytes = wasmTarget({ exceptions }).emit(module);
    const reference = interpreter.compileIr(module);
    const verdict = compareBehaviour(interpreter, reference, bytes, calls, { secondEngine: engines[exceptions] });
    reference.dispose();
    expect(verdict.message, exceptions).toBeUndefined();
    outcomes = verdict.outcomes.map(formatOutcome);
  }
  return outcomes;
}

/** The same for a module's text, whose function `$run` gets each list of arguments in turn. */
export function run(text, argumentLists, encodings = undefined) {
  const module = parseModule(`export "run" func $run\n${text}`);
  const before = printModule(module);
  const calls = argumentLists.map((args) => ({ name: "run", args: [args].flat() }));
  const outcomes = expectSameBehaviour(module, calls, encodings);
  expect(printModule(module)).toBe(before);
  return outcomes;
}

export function lower(text, exceptions = "exnref") {
  const module = parseModule(text);
  return wasmTarget({ exceptions }).lower(module.functions.find(({ name }) => name === "run").body);
}
