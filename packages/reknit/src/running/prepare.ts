import { optimize } from "@reknit/driver";
import { type CompiledModule, type Engine, type EngineName, type EngineOptions, loadEngine } from "@reknit/engines";
import { inFile } from "../failure.js";
import { type Input, moduleOf, readInput } from "../files/read-input.js";

export interface RunFlags {
  readonly invoke?: readonly string[];
  readonly engine?: EngineName;
  readonly fuel?: number;
  readonly stdin?: string;
  readonly env?: readonly (readonly [name: string, value: string])[];
  readonly dir?: readonly (readonly [name: string, path: string])[];
  readonly command?: string;
  readonly time?: true;
}

export interface Prepared {
  readonly engine: Engine;
  readonly module: CompiledModule;
}

/** Reads a module and compiles it on the chosen engine, or on one that takes its exception encoding. */
export async function prepare(path: string, flags: RunFlags, options: EngineOptions = {}): Promise<Prepared> {
  return prepareInput(await readInput(path), flags, options);
}

export async function prepareInput(input: Input, flags: RunFlags, options: EngineOptions = {}): Promise<Prepared> {
  const module = moduleOf(input);
  const isLegacyBinary = input.format === "wasm" && module.exceptionEncoding === "legacy";
  const name = flags.engine ?? (isLegacyBinary ? "v8" : "wasmtime");
  if (name === "interpreter") {
    const engine = await loadEngine(name, { ...options, fuel: flags.fuel });
    return { engine, module: inFile(input.path, () => engine.compileIr(module)) };
  }
  const engine = await loadEngine(name, { ...options, fuel: flags.fuel });
  const exceptions = name === "v8" ? "legacy" : "exnref";
  const bytes = (): Uint8Array =>
    input.format === "wasm" ? input.bytes : optimize(module, { passes: [], exceptions }).bytes;
  return { engine, module: inFile(input.path, () => engine.compile(bytes())) };
}
