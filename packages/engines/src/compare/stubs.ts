import type { CompiledModule, ImportEntry, Imports, Instance, Signature, Store } from "../api.js";
import { writeModule } from "../binary/write-module.js";
import { findImport } from "../store.js";
import { isReferenceType, nullReference, toValue, type Value } from "../values.js";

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
 * Calls to all host functions are traced, the supplied ones too.
 */
export function instantiateWithStubs(store: Store, module: CompiledModule, imports: Imports = {}): StubbedInstance {
  const supplied = new Map(module.imports.map((entry) => [entry, findImport(imports, entry)]));
  const missing = module.imports.filter((entry) => entry.kind !== "function" && !supplied.get(entry));
  const definitions = new Map(missing.map((type) => [fullName(type), { name: fullName(type), type }]));
  const environment = missing.length > 0 ? store.instantiate(writeModule([], [...definitions.values()])) : undefined;
  const trace: HostCall[] = [];
  let calls = 0;
  const instance = store.instantiate(module, (entry) => {
    const [given, name] = [supplied.get(entry), fullName(entry)];
    if (typeof given === "object") return given;
    if (entry.kind !== "function") return given ?? environment?.exports.get(name);
    return (args) => {
      trace.push({ name, args });
      return given ? given(args) : stubResults(entry.signature, calls++);
    };
  });
  return { instance, environment, trace };
}

function fullName(entry: ImportEntry): string {
  return `${entry.module}.${entry.name}`;
}

function stubResults({ results }: Signature, call: number): Value[] {
  return results.map((type, index) => {
    const small = Math.imul(call * 8 + index + 1, 0x9e3779b1) >>> 29;
    return isReferenceType(type) ? nullReference : toValue(small, type);
  });
}
