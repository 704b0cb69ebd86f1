import type { ExportEntry, ExternType, ModuleInterface, Signature } from "./api.js";
import { EngineError } from "./errors.js";
import { hiddenPrefix, labelIn } from "./expose/source.js";
import type { Outcome, Threw, Trapped } from "./outcome.js";
import { quote, type ReferenceValue, type Value, type ValueType } from "./values.js";

// What each engine implements. The shared layer above checks every name, type, address and lifetime first, so an
// engine only translates. `Code` is its compiled module and `Handle` its function, memory, table, global or tag.

export type GlobalType = Extract<ExternType, { kind: "global" }>;

export interface Backend<Code, Handle> {
  /** For an engine that can do this more cheaply than `compile`. */
  validate?(bytes: Uint8Array): string | undefined;
  compile(bytes: Uint8Array): Compiled<Code>;
  release(code: Code): void;
  /** For an engine whose handles to one function are not one object: a key that they share. */
  identify?(handle: Handle): unknown;
  createMachine(names: ExportNames<Handle>): Machine<Code, Handle>;
}

export interface Compiled<Code> extends ModuleInterface {
  readonly code: Code;
}

/** A host function that never throws and whose results have the right types. Any kind of trap will do for a trap. */
export type CheckedHost = (args: readonly Value[]) => { kind: "returned"; values: readonly Value[] } | Trapped | Threw;

export type Link<Handle> =
  | { readonly kind: "export"; readonly handle: Handle }
  | { readonly kind: "host"; readonly signature: Signature; readonly run: CheckedHost }
  | { readonly kind: "constant"; readonly type: GlobalType; readonly value: Value };

/** One store. `fuel` is undefined when there is no limit, or when a call from a host function shares its caller's. */
export interface Machine<Code, Handle> {
  /** Returns a handle for each export, or how starting failed. Throws if the imports do not fit. */
  instantiate(module: Compiled<Code>, links: readonly Link<Handle>[], fuel: number | undefined): Handle[] | Outcome;
  call(callee: Handle, signature: Signature, args: readonly Value[], fuel: number | undefined): Outcome;
  getGlobal(global: Handle, type: GlobalType): Value;
  setGlobal(global: Handle, type: GlobalType, value: Value): void;
  memorySize(memory: Handle): number;
  readMemory(memory: Handle, offset: number, length: number): Uint8Array;
  writeMemory(memory: Handle, offset: number, bytes: Uint8Array): void;
  tableSize(table: Handle): number;
  tableGet(table: Handle, element: ValueType, index: number): Value;
  dispose(): void;
}

export interface Named<Handle> {
  readonly name: string;
  readonly signature: Signature;
  readonly handle: Handle;
}

/** The functions and tags exported in a store, oldest first. Names identify them across engines. */
export class ExportNames<Handle> {
  readonly function: Named<Handle>[] = [];
  readonly tag: Named<Handle>[] = [];
  readonly #identify: (handle: Handle) => unknown;
  readonly #references = new Map<unknown, ReferenceValue>();
  #indexed = 0;

  constructor(identify: (handle: Handle) => unknown = (handle) => handle) {
    this.#identify = identify;
  }

  add(entry: ExportEntry, handle: Handle): void {
    if (entry.kind !== "function" && entry.kind !== "tag") return;
    this[entry.kind].push({ name: entry.name, signature: entry.signature, handle });
  }

  /** A reference to the function with this key; see `Backend.identify`. */
  reference(key: unknown): ReferenceValue {
    const unnamed = { type: "ref", kind: "function", name: undefined } as const;
    for (; this.#indexed < this.function.length; this.#indexed++) {
      const { name, handle } = this.function[this.#indexed];
      const naming = name.startsWith(hiddenPrefix) ? { label: labelIn(name) } : { name };
      const identity = this.#identify(handle);
      if (!this.#references.has(identity)) this.#references.set(identity, { ...unnamed, ...naming });
    }
    return this.#references.get(key) ?? unnamed;
  }

  get(kind: "function" | "tag", name: string | undefined): Named<Handle> {
    const found = this[kind].find((named) => named.name === name);
    if (found) return found;
    throw new EngineError("use", `no ${kind} is exported as ${name === undefined ? "that" : quote(name)}`);
  }
}
