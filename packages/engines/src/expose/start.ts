// WASI needs the instance's memory, and an engine hands out no instance until the start function has returned.
import type { CompiledModule, Instance } from "../api.js";
import { startError } from "../errors.js";
import type { Outcome } from "../outcome.js";
import { hiddenExports, sourceOf } from "./source.js";

/** Whether the host can be called before there is an instance. */
export function startsWithHost(module: CompiledModule): boolean {
  return module.imports.some(({ kind }) => kind === "function") && sourceOf(module).outline().start !== undefined;
}

/** Hands `link` a module whose instance calls no host function before `runStart`. */
export function withExposedStart<Result>(module: CompiledModule, link: (module: CompiledModule) => Result): Result {
  if (!startsWithHost(module)) return link(module);
  const variant = sourceOf(module).expose({});
  try {
    return link(variant);
  } finally {
    variant.dispose();
  }
}

/** Calls the start function, if a variant left it to us. */
export function runStart(instance: Instance, fuel?: number): Outcome {
  const start = hiddenExports.get(instance)?.get("start");
  return start?.kind === "function" ? start.call([], fuel) : { kind: "returned", values: [] };
}

/** As `runStart`, but fails as `instantiate` does. */
export function finishStart(instance: Instance): void {
  const outcome = runStart(instance);
  if (outcome.kind !== "returned") throw startError(outcome);
}
