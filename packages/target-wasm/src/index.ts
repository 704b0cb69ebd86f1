import { defineTarget, type Func, type FunctionHandle, verifyModule } from "@reknit/ir-core";
import { lowerFunction } from "./lower/lower-function.js";
import type { LoweredBody } from "./lowered-body.js";
import { writeModule } from "./module/write-module.js";
import { exceptionEncodingOf, optionSchema, type TargetOptions } from "./options.js";

export type { LoweredBody } from "./lowered-body.js";

function lower(fn: Func, options: TargetOptions): LoweredBody {
  return lowerFunction(fn, { exceptions: exceptionEncodingOf(fn.module, options) });
}

/** The WebAssembly back end. `wasmTarget().emit(module)` gives the bytes of a `.wasm` file. */
export const wasmTarget = defineTarget({
  name: "wasm",
  apiVersion: 1,
  description: "Write structured WebAssembly",
  options: optionSchema,
  lower,
  emit(module, lowered: ReadonlyMap<FunctionHandle, LoweredBody>, context) {
    // It may come straight from a front end, with no pass manager to have checked it.
    verifyModule(module);
    const bodies = new Map(lowered);
    for (const handle of module.functions) {
      if (handle.body?.kind === "ir" && !bodies.has(handle)) bodies.set(handle, lower(handle.body, context.options));
    }
    return writeModule(module, bodies, context);
  },
});
