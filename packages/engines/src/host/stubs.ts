import type { CompiledModule, HostFunction, ImportEntry, Imports, Instance, Signature, Store } from "../api.js";
import { writeModule } from "../binary/write-module.js";
import type { Trapped } from "../outcome.js";
import { findImport } from "../store.js";
import { isReferenceType, nullReference, toValue, type Value } from "../values.js";
import { JsStrings } from "./js-string.js";

/** One call from a module to its host. */
export interface HostCall {
  /** The import, as `module.name`. */
  readonly name: string;
  readonly args: readonly Value[];
}

/** An instance whose host is made of stubs. */
export interface StubbedInstance {
  readonly instance: Instance;
  /** Exports the memories, tables, globals and tags that were made for the imports, each as `module.name`. */
  readonly environment: Instance | undefined;
  /** The host calls so far, in order. */
  readonly trace: HostCall[];
}

/**
 * Instantiates a module with a stand-in for each import that `imports` does not supply: zeroed memories, tables and
 * globals, fresh tags, and functions that return small numbers which depend only on how many calls came before.
 * The `wasm:js-string` builtins are real, and an immutable `externref` global is the string of its name.
 * Calls to all host functions are traced, the supplied ones too.
 */
export function instantiateWithStubs(store: Store, module: CompiledModule, imports: Imports = {}): StubbedInstance {
  const trace: HostCall[] = [];
  const { instance, environment } = new StubbedHost(store, module, imports, (call) => void trace.push(call));
  return { instance, environment, trace };
}

/** Sees each host call before it is made, and may trap in its place. */
export type HostCallObserver = (call: HostCall) => Trapped | undefined;

/** The host of one instance, as `instantiateWithStubs` describes it. */
export class StubbedHost {
  readonly instance: Instance;
  readonly environment: Instance | undefined;
  readonly strings: JsStrings;
  /** The imports that nothing real stands behind. */
  readonly stubs: readonly ImportEntry[];
  /** The name of the stub that was called last. */
  lastStub: string | undefined;
  #stubCalls = 0;

  constructor(store: Store, module: CompiledModule, imports: Imports, observe?: HostCallObserver) {
    this.strings = new JsStrings(store);
    const supplied = new Map(
      module.imports.map((entry) => [entry, findImport(imports, entry) ?? this.#builtin(entry)]),
    );
    this.stubs = module.imports.filter((entry) => !supplied.get(entry));
    const missing = this.stubs.filter(({ kind }) => kind !== "function");
    const definitions = new Map(missing.map((type) => [fullName(type), { name: fullName(type), type }]));
    this.environment = missing.length > 0 ? store.instantiate(writeModule([], [...definitions.values()])) : undefined;
    this.instance = store.instantiate(module, (entry) => {
      const [given, name] = [supplied.get(entry), fullName(entry)];
      if (typeof given === "object") return given;
      if (entry.kind !== "function") return given ?? this.environment?.exports.get(name);
      const run = given ?? this.#stub(name, entry.signature);
      return observe ? (args) => observe({ name, args }) ?? run(args) : run;
    });
  }

  /** Each host picks its own module name for string constants, so they are known by their type. */
  #builtin(entry: ImportEntry): ReturnType<typeof findImport> {
    const isConstant = entry.kind === "global" && entry.type === "externref" && !entry.mutable;
    return isConstant ? this.strings.reference(entry.name) : this.strings.find(entry);
  }

  #stub(name: string, { results }: Signature): HostFunction {
    return () => {
      this.lastStub = name;
      const call = this.#stubCalls++;
      return results.map((type, index): Value => {
        const small = Math.imul(call * 8 + index + 1, 0x9e3779b1) >>> 29;
        // The result's type may not admit null.
        if (type === "externref") return { type: "ref", kind: "host", id: small };
        return isReferenceType(type) ? nullReference : toValue(small, type);
      });
    };
  }
}

function fullName(entry: ImportEntry): string {
  return `${entry.module}.${entry.name}`;
}
