import {
  formatOutcome,
  formatValue,
  type Instance,
  type Invocation,
  instantiateWithStubs,
  type Outcome,
  type WasiOptions,
} from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { Failure, inFile } from "../failure.js";
import { parseInvocations } from "./invocation.js";
import { type Prepared, prepare, type RunFlags } from "./prepare.js";

const WASI = "wasi_snapshot_preview1";

export async function run(path: string, flags: RunFlags): Promise<void> {
  const prepared = await prepare(path, flags);
  const invocations = parseInvocations(flags.invoke, prepared.module);
  const instance = inFile(path, () => instantiate(path, prepared));
  try {
    for (const invocation of invocations) if (call(instance, invocation, flags).kind === "exited") break;
  } finally {
    instance.dispose();
  }
}

/** Gives a module WASI if that is all it imports and the engine has it, and otherwise stubs. */
export function instantiate(
  path: string,
  { engine, module }: Prepared,
  wasi: WasiOptions = { args: [path] },
): Instance {
  if (engine.name === "wasmtime" && module.imports.every((entry) => entry.module === WASI)) {
    return engine.instantiate(module, {}, module.imports.length === 0 ? {} : { wasi });
  }
  if (module.imports.length > 0) process.stderr.write("warning: the module's imports are stubs that do nothing\n");
  return instantiateWithStubs(engine.createStore(), module).instance;
}

function call(instance: Instance, { name, args }: Invocation, flags: RunFlags): Outcome {
  const start = performance.now();
  const outcome = instance.call(name, args);
  if (flags.time) process.stderr.write(`${printable(name)}: ${(performance.now() - start).toFixed(1)} ms\n`);
  if (outcome.kind === "returned") {
    const values = outcome.values.map((value) => formatValue(value).replace(/^\w+:/, ""));
    if (values.length > 0) process.stdout.write(`${values.join(" ")}\n`);
  } else if (outcome.kind !== "exited" || outcome.status !== 0) {
    throw new Failure(1, `${printable(name)} ${formatOutcome(outcome)}`);
  }
  return outcome;
}
