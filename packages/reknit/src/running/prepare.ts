import { optimize } from "@reknit/driver";
import { type CompiledModule, type Engine, type EngineName, type EngineOptions, loadEngine } from "@reknit/engines";
import { inFile } from "../failure.js";
import { moduleOf, readInput } from "../files/read-input.js";

export interface RunFlags {
  readonly invoke?: readonly string[];
  readonly engine?: EngineName;
  readonly fuel?: number;
  readonly time?: true;
}

export interface Prepared {
  readonly engine: Engine;
  readonly module: CompiledModule;
}

/** Reads a module and compiles it on the chosen engine, or on one that takes its exception encoding. */
export async function prepare(path: string, flags: RunFlags, options: EngineOptions = {}): Promise<Prepared> {
  const input = await readInput(path);
  const module = moduleOf(input);
  const isLegacyBinary = input.format === "wasm" && module.exceptionEncoding === "legacy";
  const engine = await loadEngine(flags.engine ?? (isLegacyBinary ? "v8" : "wasmtime"), {
    ...options,
    fuel: flags.fuel,
  });
  const exceptions = engine.name === "v8" ? "legacy" : "exnref";
  return inFile(path, () => ({
    engine,
    module: engine.compile(input.format === "wasm" ? input.bytes : optimize(module, { passes: [], exceptions }).bytes),
  }));
}
