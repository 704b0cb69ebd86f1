import { createRequire } from "node:module";
import { compareBehaviour, formatOutcome, loadEngine } from "@reknit/engines";
import { parseModule, printModule } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect } from "vitest";

// The package's entry wraps its printer in a promise, so the printer is taken from the module beside it.
const entry = createRequire(import.meta.url).resolve("@bytecodealliance/jco-transpile/wasm-tools");
const { $init, tools } = await import(entry.replace(/\.js$/, "-component.js"));
await $init;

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

/** The operators of `$run` on one line, without `local.` and the types of numbers. */
export function listing(text, exceptions = "exnref") {
  const bytes = wasmTarget({ exceptions, names: false }).emit(parseModule(`export "run" func $run\n${text}`));
  const wat = tools.print(bytes);
  const [, index] = /\(export "run" \(func (\d+)/.exec(wat);
  const [, body] = new RegExp(`^  \\(func \\(;${index};\\).*\\n((?:    .*\\n)*)`, "m").exec(wat);
  return body
    .replace(/ *;;.*| *\(;.*?;\)|local\.|i32\.|\(@.*/g, "")
    .replace(/(?<=^ *(?:block|loop|if|try|try_table)) \(type \d+\)/gm, "")
    .replace(/ (?=\(catch)/g, "\n")
    .trim()
    .replace(/\s*\n\s*/g, ", ");
}

/** Checks the behaviour in both encodings, and describes how the calls ended and the code in the first. */
export function lowered(text, argumentLists, encodings = ["exnref", "legacy"]) {
  return `${run(text, argumentLists, encodings).join("; ")}\n${listing(text, encodings[0])}`.replaceAll('"', "'");
}
