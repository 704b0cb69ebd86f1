import type { InterpreterOptions } from "@reknit/interpreter";
import type { Engine, EngineName, EngineOptions } from "./api.js";
import { CheckedEngine } from "./engine.js";
import { EngineError } from "./errors.js";
import type { InterpreterEngine } from "./interpreter/engine.js";
import { v8Backend } from "./v8/backend.js";
import { loadWasmtime, type WasmtimeEngine } from "./wasmtime/engine.js";

/** Every engine's name. */
export const engineNames: readonly EngineName[] = ["wasmtime", "v8", "interpreter"];

/**
 * Loads an engine. The first use of wasmtime on a machine fetches its library with pip, unless `WASMTIME_LIB` names
 * one; if that fails, the `EngineError` says how to supply it.
 */
export function loadEngine(name: "wasmtime", options?: EngineOptions): Promise<WasmtimeEngine>;
export function loadEngine(
  name: "interpreter",
  options?: EngineOptions & InterpreterOptions,
): Promise<InterpreterEngine>;
export function loadEngine(name: EngineName, options?: EngineOptions): Promise<Engine>;
export async function loadEngine(name: EngineName, options: EngineOptions = {}): Promise<Engine> {
  switch (name) {
    case "wasmtime":
      return loadWasmtime(options);
    case "v8":
      return new CheckedEngine(name, v8Backend, options);
    case "interpreter":
      return new (await import("./interpreter/engine.js")).IrEngine(options);
    default:
      throw new EngineError("load", `there is no engine named ${name}; choose from ${engineNames.join(", ")}`);
  }
}
