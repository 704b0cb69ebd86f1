import type { Engine, EngineOptions, Runnable, WasiOptions } from "../api.js";
import type { Backend, Compiled } from "../backend.js";
import { readInterface } from "../binary/read-interface.js";
import { CheckedEngine } from "../engine.js";
import { EngineError } from "../errors.js";
import type { Outcome } from "../outcome.js";
import { WasmtimeMachine } from "./machine.js";
import { loadNative, type Native, type Pointer, sizes, struct, takeBytes, takeError } from "./native.js";
import { functionKey, payload } from "./values.js";

/** How a WASI command ended, and what it wrote. Returning from `_start` counts as exiting with status 0. */
export interface CommandResult {
  readonly outcome: Outcome;
  readonly stdout: Uint8Array;
  readonly stderr: Uint8Array;
}

/** Wasmtime, with what only it offers. */
export interface WasmtimeEngine extends Engine {
  /** Assembles the text format, without validating it. Throws an `EngineError` that gives the line and column. */
  wat2wasm(text: string | Uint8Array): Uint8Array;
  /** Runs the `_start` of a WASI preview 1 command, and captures its output. */
  runCommand(module: Runnable, options?: Omit<WasiOptions, "stdout" | "stderr">): CommandResult;
}

export async function loadWasmtime(options: EngineOptions): Promise<WasmtimeEngine> {
  return new Wasmtime(await loadNative(), options);
}

class Wasmtime extends CheckedEngine<Pointer, Buffer> implements WasmtimeEngine {
  readonly #native: Native;

  constructor(native: Native, options: EngineOptions) {
    super("wasmtime", createBackend(native, nativeEngine(native, options)), options);
    this.#native = native;
  }

  wat2wasm(text: string | Uint8Array): Uint8Array {
    const [source, vector] = [typeof text === "string" ? Buffer.from(text) : text, struct(sizes.vector)];
    const error = this.#native.c.wasmtime_wat2wasm(nonNull(source), source.length, vector);
    if (error) throw new EngineError("compile", takeError(this.#native, error));
    return new Uint8Array(takeBytes(this.#native, vector));
  }

  runCommand(module: Runnable, options: Omit<WasiOptions, "stdout" | "stderr"> = {}): CommandResult {
    const [stdout, stderr]: Uint8Array[][] = [[], []];
    const outcome = this.#start(module, {
      ...options,
      stdout: (bytes) => stdout.push(bytes),
      stderr: (bytes) => stderr.push(bytes),
    });
    return { outcome, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
  }

  #start(module: Runnable, wasi: WasiOptions): Outcome {
    const instance = this.instantiate(module, {}, { wasi });
    try {
      const outcome = instance.call("_start");
      return outcome.kind === "returned" ? { kind: "exited", status: 0 } : outcome;
    } finally {
      instance.dispose();
    }
  }
}

/** An empty array has no address, and Rust refuses a null slice. */
function nonNull(bytes: Uint8Array): Uint8Array {
  return bytes.length > 0 ? bytes : struct(0);
}

function createBackend(native: Native, engine: Pointer): Backend<Pointer, Buffer> {
  const { c } = native;
  return {
    validate(bytes: Uint8Array): string | undefined {
      const error = c.wasmtime_module_validate(engine, nonNull(bytes), bytes.length);
      return error ? takeError(native, error) : undefined;
    },
    compile(bytes: Uint8Array): Compiled<Pointer> {
      const out = struct(8);
      const error = c.wasmtime_module_new(engine, nonNull(bytes), bytes.length, out);
      if (error) throw new EngineError("compile", `wasmtime refused the module: ${takeError(native, error)}`);
      return { code: out.readBigUInt64LE(), ...readInterface(bytes) };
    },
    release: (code) => c.wasmtime_module_delete(code),
    identify: (handle) => functionKey(payload(handle)),
    createMachine: (names) => new WasmtimeMachine(native, engine, names),
  };
}

const singlePassAllocator = 1;

/** One native engine for each configuration, kept for the life of the thread, so that an `Engine` needs no disposal. */
const nativeEngines = new Map<string, Pointer>();

function nativeEngine({ c }: Native, options: EngineOptions): Pointer {
  // A bad configuration aborts the process, so only booleans of our own making reach it.
  const flags = [
    options.fuel !== undefined,
    options.canonicalizeNans,
    options.deterministicRelaxedSimd,
    options.cheapCompile,
  ].map(Boolean);
  const known = nativeEngines.get(flags.join());
  if (known) return known;
  const [metered, canonicalNans, deterministicSimd, cheap] = flags;
  const config = c.wasm_config_new();
  c.wasmtime_config_wasm_threads_set(config, true);
  c.wasmtime_config_shared_memory_set(config, true);
  c.wasmtime_config_wasm_function_references_set(config, true);
  c.wasmtime_config_wasm_custom_page_sizes_set(config, true);
  c.wasmtime_config_wasm_gc_set(config, true);
  c.wasmtime_config_wasm_exceptions_set(config, true);
  c.wasmtime_config_wasm_branch_hinting_set(config, true);
  c.wasmtime_config_consume_fuel_set(config, metered);
  c.wasmtime_config_cranelift_nan_canonicalization_set(config, canonicalNans);
  c.wasmtime_config_wasm_relaxed_simd_deterministic_set(config, deterministicSimd);
  if (cheap) {
    c.wasmtime_config_cranelift_opt_level_set(config, 0);
    c.wasmtime_config_cranelift_regalloc_algorithm_set(config, singlePassAllocator);
    c.wasmtime_config_parallel_compilation_set(config, false);
    c.wasmtime_config_memory_init_cow_set(config, false);
    // Windows cannot do without unwind tables.
    c.wasmtime_config_native_unwind_info_set(config, process.platform === "win32");
  }
  const engine = c.wasm_engine_new_with_config(config);
  nativeEngines.set(flags.join(), engine);
  return engine;
}
