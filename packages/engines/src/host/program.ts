import type { CompiledModule, Engine, ImportEntry, Imports, Instance, Store, WasiOptions } from "../api.js";
import { finishStart, withExposedStart } from "../expose/start.js";
import { formatOutcome, type Outcome } from "../outcome.js";
import { findImport } from "../store.js";
import { quote, type Value } from "../values.js";
import { Wasi } from "../wasi/wasi.js";
import { type HostCallObserver, StubbedHost } from "./stubs.js";

/** A module that runs without its own host: on WASI, the string builtins, and stubs for what is left. */
export interface Program {
  /** Dispose of it when done. */
  readonly instance: Instance;
  /** The imports that nothing real stands behind. */
  readonly stubs: readonly ImportEntry[];
  /** The text of a reference to a string. */
  textOf(value: Value): string | undefined;
  /** If a call of this export that ended so is a failed start, which says nothing of the program: what happened. */
  failedStart(name: string, outcome: Outcome): string | undefined;
}

/** Instantiates a module as a `Program`. Throws as `instantiate` does. */
export function startProgram(engine: Engine, module: CompiledModule, wasi: WasiOptions = {}): Program {
  const store = engine.createStore();
  try {
    const program = withExposedStart(module, (exposed) => new LinkedProgram(store, exposed, { wasi }));
    finishStart(program.instance);
    return program;
  } catch (error) {
    store.dispose();
    throw error;
  }
}

export interface LinkOptions {
  readonly wasi?: WasiOptions;
  readonly imports?: Imports;
  readonly observe?: HostCallObserver;
}

/** The exports that only prepare a module for its other exports. */
const initializers = ["_initialize", "__wasm_call_ctors"];
/** `EX_SOFTWARE` and `EX_OSERR`, with which wasi-libc gives up before `main`. */
const startUpStatuses = [70, 71];

export class LinkedProgram implements Program {
  readonly instance: Instance;
  readonly environment: Instance | undefined;
  readonly stubs: readonly ImportEntry[];
  readonly wasi: Wasi | undefined;
  readonly #host: StubbedHost;

  constructor(store: Store, module: CompiledModule, { wasi, imports = {}, observe }: LinkOptions) {
    this.wasi = wasi && new Wasi(wasi);
    if (this.wasi) store.onDispose(this.wasi.close);
    const instances = (): (Instance | undefined)[] => [this.instance, this.environment];
    const supply: Imports = (entry) => findImport(imports, entry) ?? this.wasi?.find(entry, instances);
    this.#host = new StubbedHost(store, module, supply, observe);
    this.instance = this.#host.instance;
    this.environment = this.#host.environment;
    this.stubs = this.#host.stubs;
  }

  textOf(value: Value): string | undefined {
    return this.#host.strings.text(value);
  }

  failedStart(name: string, outcome: Outcome): string | undefined {
    if (outcome.kind === "returned") return undefined;
    const ending = formatOutcome(outcome);
    if (initializers.includes(name)) return `${ending} while initializing`;
    if (name !== "_start" || (outcome.kind === "exited" && outcome.status === 0)) return undefined;
    // `_start` holds the start-up code and the program alike, so we go by how start-up code fails.
    const { lastStub } = this.#host;
    if (lastStub !== undefined) return `${ending} after calling ${quote(lastStub)}, which is only a stub`;
    const gaveUp =
      outcome.kind === "exited"
        ? startUpStatuses.includes(outcome.status)
        : outcome.kind === "trapped" && outcome.trap === "unreachable";
    return gaveUp && !this.wasi?.hasWritten ? `${ending} before any output, as failed start-up code does` : undefined;
  }
}
