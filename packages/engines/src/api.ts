import type { Exited, Outcome, Threw, Trapped } from "./outcome.js";
import type { Argument, Value, ValueType } from "./values.js";

/** The engines that `loadEngine` knows. */
export type EngineName = "wasmtime" | "v8" | "interpreter";

/** How an engine compiles and runs. The defaults give full optimization and no limit, as a benchmark wants. */
export interface EngineOptions {
  /**
   * The budget of each call, in operators roughly; a call that spends it ends as `out-of-fuel`. V8 cannot count, so
   * there fuel buys time: two seconds, and one more for each hundred million.
   */
  readonly fuel?: number;
  /** Makes every NaN that arithmetic produces the canonical one. The interpreter always does; V8 cannot. */
  readonly canonicalizeNans?: boolean;
  /** Gives relaxed SIMD the same results on every machine. The interpreter always does; V8 cannot. */
  readonly deterministicRelaxedSimd?: boolean;
  /** Compiles as cheaply as possible, for modules that run only briefly. */
  readonly cheapCompile?: boolean;
}

/** A function's parameters and results. A tag's payload is its parameters. */
export interface Signature {
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** The size of a memory in pages, or of a table in elements. */
export interface Limits {
  readonly min: bigint;
  readonly max: bigint | undefined;
  readonly shared: boolean;
  readonly is64: boolean;
  /** Present for a memory whose pages are single bytes, and not 64 KiB. */
  readonly hasBytePages?: true;
}

/** The type of an import or export. */
export type ExternType =
  | { readonly kind: "function"; readonly signature: Signature }
  | { readonly kind: "table"; readonly element: ValueType; readonly limits: Limits }
  | { readonly kind: "memory"; readonly limits: Limits }
  | { readonly kind: "global"; readonly type: ValueType; readonly mutable: boolean }
  | { readonly kind: "tag"; readonly signature: Signature };

/** One export, as a module declares it. */
export type ExportEntry = ExternType & { readonly name: string };

/** One import, as a module declares it. */
export type ImportEntry = ExportEntry & { readonly module: string };

/** What a module needs and offers, in the order it declares them. */
export interface ModuleInterface {
  readonly imports: readonly ImportEntry[];
  readonly exports: readonly ExportEntry[];
}

/** A module that one engine has compiled, and can instantiate any number of times. */
export interface CompiledModule extends ModuleInterface {
  /** Frees the code. Instances already made keep working. */
  dispose(): void;
}

/** What an engine can instantiate. */
export type Runnable = Uint8Array | CompiledModule;

/** An exported function. */
export interface FunctionExport {
  readonly kind: "function";
  readonly signature: Signature;
  /** `fuel` replaces the engine's budget for this call, and needs an engine that was loaded with one. */
  call(args?: readonly Argument[], fuel?: number): Outcome;
}

/** An exported memory. */
export interface MemoryExport {
  readonly kind: "memory";
  byteLength(): number;
  /** Copies bytes out: all of them by default. */
  read(offset?: number, length?: number): Uint8Array;
  write(offset: number, bytes: Uint8Array): void;
}

/** An exported global. */
export interface GlobalExport {
  readonly kind: "global";
  readonly type: ValueType;
  readonly mutable: boolean;
  get(): Value;
  set(value: Argument): void;
}

/** An exported table. */
export interface TableExport {
  readonly kind: "table";
  size(): number;
  get(index: number): Value;
}

/** An exported exception tag. */
export interface TagExport {
  readonly kind: "tag";
  readonly signature: Signature;
}

/** Anything exported. It can be the import of another instance in the same store. */
export type Export = FunctionExport | MemoryExport | GlobalExport | TableExport | TagExport;

/**
 * An imported function written in JavaScript. It returns its results, or a trap, an exit, or an exception to throw
 * by the name of an exported tag. If it throws, the module stops at once and the outer `call` throws the same error.
 */
export type HostFunction = (args: readonly Value[]) => readonly Argument[] | Trapped | Exited | Threw;

/** Imports by module and name, or a function that supplies each. A value makes an immutable global. */
export type Imports =
  | Readonly<Record<string, Readonly<Record<string, Export | HostFunction | Value>>>>
  | ((entry: ImportEntry) => Export | HostFunction | Value | undefined);

/** A running module. Asking for an export that it lacks throws an `EngineError`. */
export interface Instance {
  readonly exports: ReadonlyMap<string, Export>;
  /** Calls an exported function; see `FunctionExport.call`. */
  call(name: string, args?: readonly Argument[], fuel?: number): Outcome;
  /** The memory exported under `name`, or by default the first one. */
  memory(name?: string): MemoryExport;
  global(name: string): GlobalExport;
  table(name: string): TableExport;
  /** Disposes of the instance's store. */
  dispose(): void;
}

/** Holds instances that link to each other. */
export interface Store {
  /** Throws an `EngineError` whose `stage` is `compile`, `link` or `start`. */
  instantiate(module: Runnable, imports?: Imports): Instance;
  /** Frees every instance in the store. The garbage collector does not: wasmtime's memory is not its to see. */
  dispose(): void;
  /** @internal */
  onDispose(cleanUp: () => void): void;
}

/** What a WASI preview 1 program sees of the world. It gets no network, and no file outside `folders`. */
export interface WasiOptions {
  /** The command line, with the program's name first. */
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** The paths of the folders that it may read and write, by the names that it knows them under. */
  readonly folders?: Readonly<Record<string, string>>;
  /** Empty by default. */
  readonly stdin?: Uint8Array;
  /** A file or a function to write to, in place of this process's own stream. */
  readonly stdout?: string | ((bytes: Uint8Array) => void);
  /** A file or a function to write to, in place of this process's own stream. */
  readonly stderr?: string | ((bytes: Uint8Array) => void);
  /** Makes every run the same: the clocks, the random bytes, and the folders, of which it gets a copy in memory. */
  readonly repeatable?: boolean;
}

/** What a store offers beyond its instances. */
export interface StoreOptions {
  /** Supplies the `wasi_snapshot_preview1` imports that are not given otherwise. */
  readonly wasi?: WasiOptions;
}

/** Runs WebAssembly. Every method is synchronous. */
export interface Engine {
  readonly name: EngineName;
  /** Why this engine refuses the bytes, or `undefined` if it takes them. */
  validate(bytes: Uint8Array): string | undefined;
  compile(bytes: Uint8Array): CompiledModule;
  createStore(options?: StoreOptions): Store;
  /** Instantiates a module in a store of its own. Call `dispose` on the instance when done. */
  instantiate(module: Runnable, imports?: Imports, options?: StoreOptions): Instance;
}
