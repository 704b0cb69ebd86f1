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
import { binarySource } from "./expose/binary-source.js";
import { type Source, sources } from "./expose/source.js";
import { finishStart, withExposedStart } from "./expose/start.js";
import { CheckedStore, checkFuel, findImport } from "./store.js";
import { Wasi } from "./wasi/wasi.js";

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
    return this.adopt(
      this.#backend.compile(bytes),
      binarySource(bytes, (variant) => this.compile(variant)),
    );
  }

  protected adopt(compiled: Compiled<Code>, source: Source): CompiledModule {
    const module: CompiledModule = {
      imports: compiled.imports,
      exports: compiled.exports,
      dispose: (): void => {
        sources.delete(module);
        if (this.#modules.delete(module)) this.#backend.release(compiled.code);
      },
    };
    this.#modules.set(module, compiled);
    sources.set(module, { ...source, isMetered: this.#fuel !== undefined });
    return module;
  }

  createStore(options: StoreOptions = {}): Store {
    const wasi = options.wasi && new Wasi(options.wasi);
    const store = new CheckedStore(this.#backend, this.#fuel);
    const onDispose = (cleanUp: () => void): void => store.onDispose(cleanUp);
    if (wasi) onDispose(wasi.close);
    const link = (module: CompiledModule, imports: Imports): Instance => {
      const code = this.#modules.get(module);
      if (!code) throw new EngineError("use", "the module was disposed of, or compiled by another engine");
      return store.instantiate(code, imports);
    };
    const instantiate = (module: Runnable, imports: Imports = {}): Instance => {
      const compiled = module instanceof Uint8Array ? this.compile(module) : module;
      try {
        if (!wasi) return link(compiled, imports);
        const instance: Instance = withExposedStart(compiled, (exposed) =>
          link(exposed, (entry) => findImport(imports, entry) ?? wasi.find(entry, () => [instance])),
        );
        finishStart(instance);
        return instance;
      } finally {
        if (compiled !== module) compiled.dispose();
      }
    };
    return { instantiate, onDispose, dispose: () => store.dispose() };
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
