import type { Export, HostFunction, ImportEntry, Imports, Instance, Signature } from "./api.js";
import { type Backend, type CheckedHost, type Compiled, ExportNames, type Link, type Machine } from "./backend.js";
import { EngineError, isStackOverflow, startError } from "./errors.js";
import { hiddenExports, hiddenPrefix } from "./expose/source.js";
import { createExport, createInstance, toValues } from "./instance.js";
import type { Exited, Outcome, Trapped } from "./outcome.js";
import { quote, type Value } from "./values.js";

export function checkFuel(fuel: number | undefined): number | undefined {
  if (fuel === undefined || (Number.isSafeInteger(fuel) && fuel >= 0)) return fuel;
  throw new EngineError("use", `fuel must be a whole number, not ${fuel}`);
}

/** Guards an engine's store: native code crashes on a stale or foreign handle, so none may reach it. */
export class CheckedStore<Code, Handle> {
  readonly #names: ExportNames<Handle>;
  readonly #handles = new Map<Export, Handle>();
  readonly #fuel: number | undefined;
  readonly #cleanUps: (() => void)[] = [];
  #machine: Machine<Code, Handle> | undefined;
  #depth = 0;
  /** Why a host function stopped the module. The engine only sees a trap. */
  #hostStop: Trapped | Exited | { kind: "failed"; error: unknown } | undefined;

  constructor(backend: Backend<Code, Handle>, fuel: number | undefined) {
    this.#names = new ExportNames(backend.identify);
    this.#machine = backend.createMachine(this.#names);
    this.#fuel = fuel;
  }

  get machine(): Machine<Code, Handle> {
    if (!this.#machine) throw new EngineError("use", "the store was disposed of");
    return this.#machine;
  }

  instantiate(module: Compiled<Code>, imports: Imports): Instance {
    const links = module.imports.map((entry) => this.#link(entry, imports));
    const handles = this.#enter(undefined, (fuel) => this.machine.instantiate(module, links, fuel));
    if (!Array.isArray(handles)) throw startError(handles);
    const [exports, hidden] = [new Map<string, Export>(), new Map<string, Export>()];
    module.exports.forEach((entry, index) => {
      const exported = createExport(this, entry, handles[index]);
      this.#names.add(entry, handles[index]);
      this.#handles.set(exported, handles[index]);
      if (entry.name.startsWith(hiddenPrefix)) hidden.set(entry.name.slice(hiddenPrefix.length), exported);
      else exports.set(entry.name, exported);
    });
    const instance = createInstance(exports, () => this.dispose());
    if (hidden.size > 0) hiddenExports.set(instance, hidden);
    return instance;
  }

  call(callee: Handle, signature: Signature, args: readonly Value[], fuel: number | undefined): Outcome {
    if (checkFuel(fuel) !== undefined && this.#fuel === undefined) {
      throw new EngineError("use", "a call can be given fuel only on an engine that was loaded with fuel");
    }
    return this.#enter(fuel, (budget) => this.machine.call(callee, signature, args, budget));
  }

  dispose(): void {
    if (this.#depth > 0) throw new EngineError("use", "a store cannot be disposed of while it is running");
    this.#machine?.dispose();
    this.#machine = undefined;
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  onDispose(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp);
  }

  #enter<Result>(fuel: number | undefined, run: (fuel: number | undefined) => Result): Result | Trapped | Exited {
    const depth = this.#depth++;
    try {
      const result = run(depth === 0 ? (fuel ?? this.#fuel) : undefined);
      const stop = this.#hostStop;
      if (stop?.kind !== "failed") return stop ?? result;
      // On V8 a host function shares the module's stack, and may be the one to find it full.
      if (isStackOverflow(stop.error)) return { kind: "trapped", trap: "stack-overflow" };
      throw stop.error;
    } finally {
      // Not a decrement: V8's time limit skips the `finally` of any call nested in this one.
      this.#depth = depth;
      this.#hostStop = undefined;
    }
  }

  #link(entry: ImportEntry, imports: Imports): Link<Handle> {
    const supplied = findImport(imports, entry);
    const refuse = (problem: string): EngineError =>
      new EngineError("link", `the imported ${entry.kind} ${quote(entry.module)} ${quote(entry.name)} ${problem}`);
    if (supplied === undefined) throw refuse("is missing");
    if (typeof supplied === "function") {
      if (entry.kind !== "function") throw refuse("was given a function");
      return { kind: "host", signature: entry.signature, run: this.#checkHost(supplied, entry.name, entry.signature) };
    }
    if (isValue(supplied)) {
      if (entry.kind !== "global" || entry.mutable) throw refuse("was given a value");
      return { kind: "constant", type: entry, value: toValues([supplied], [entry.type], "value", entry.name)[0] };
    }
    if (supplied.kind !== entry.kind) throw refuse(`was given a ${supplied.kind}`);
    const handle = this.#handles.get(supplied);
    if (handle === undefined) throw refuse("comes from another store");
    return { kind: "export", handle };
  }

  #checkHost(host: HostFunction, name: string, signature: Signature): CheckedHost {
    return (args) => {
      try {
        const result = host(args);
        if (!("kind" in result))
          return { kind: "returned", values: toValues(result, signature.results, "result", name) };
        if (result.kind === "threw") {
          const tag = this.#names.get("tag", result.tag);
          return { ...result, payload: toValues(result.payload, tag.signature.params, "payload value", tag.name) };
        }
        this.#hostStop = result;
      } catch (error) {
        this.#hostStop = { kind: "failed", error };
      }
      return { kind: "trapped", trap: "unreachable" };
    };
  }
}

function isValue(supplied: Export | Value): supplied is Value {
  return "type" in supplied && !("get" in supplied);
}

export function findImport(imports: Imports, entry: ImportEntry): Export | HostFunction | Value | undefined {
  return typeof imports === "function" ? imports(entry) : own(own(imports, entry.module), entry.name);
}

function own<Item>(record: Readonly<Record<string, Item>> | undefined, key: string): Item | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
