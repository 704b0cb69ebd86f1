import type {
  CompiledModule,
  Engine,
  EngineName,
  EngineOptions,
  Imports,
  Instance,
  Runnable,
  Store,
  StoreOptions,
} from "./api.js";
import type { Backend, Compiled } from "./backend.js";
import { EngineError } from "./errors.js";
import { CheckedStore, checkFuel } from "./store.js";

/** The part of an engine that all share: it owns compiled modules and hands out stores. */
export class CheckedEngine<Code, Handle> implements Engine {
  readonly name: EngineName;
  readonly #backend: Backend<Code, Handle>;
  readonly #fuel: number | undefined;
  readonly #modules = new WeakMap<CompiledModule, Compiled<Code>>();

  constructor(name: EngineName, backend: Backend<Code, Handle>, options: EngineOptions) {
    this.name = name;
    this.#backend = backend;
    this.#fuel = checkFuel(options.fuel);
  }

  validate(bytes: Uint8Array): string | undefined {
    if (this.#backend.validate) return this.#backend.validate(bytes);
    try {
      this.compile(bytes).dispose();
      return undefined;
    } catch (error) {
      if (error instanceof EngineError) return error.message;
      throw error;
    }
  }

  compile(bytes: Uint8Array): CompiledModule {
    return this.adopt(this.#backend.compile(bytes));
  }

  protected adopt(compiled: Compiled<Code>): CompiledModule {
    const module: CompiledModule = {
      imports: compiled.imports,
      exports: compiled.exports,
      dispose: (): void => {
        if (this.#modules.delete(module)) this.#backend.release(compiled.code);
      },
    };
    this.#modules.set(module, compiled);
    return module;
  }

  createStore(options: StoreOptions = {}): Store {
    if (options.wasi && this.name !== "wasmtime") throw new EngineError("use", "WASI programs run only on wasmtime");
    const store = new CheckedStore(this.#backend, options, this.#fuel);
    const instantiate = (module: Runnable, imports: Imports = {}): Instance => {
      const compiled = module instanceof Uint8Array ? this.compile(module) : module;
      try {
        const code = this.#modules.get(compiled);
        if (!code) throw new EngineError("use", "the module was disposed of, or compiled by another engine");
        return store.instantiate(code, imports);
      } finally {
        if (compiled !== module) compiled.dispose();
      }
    };
    return { instantiate, dispose: () => store.dispose() };
  }

  instantiate(module: Runnable, imports?: Imports, options?: StoreOptions): Instance {
    const store = this.createStore(options);
    try {
      return store.instantiate(module, imports);
    } catch (error) {
      store.dispose();
      throw error;
    }
  }
}
