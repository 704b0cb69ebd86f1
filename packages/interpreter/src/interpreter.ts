import { InputError, type Module } from "@reknit/ir-core";
import { allocate, applySegments, listOf } from "./instantiate.js";
import type { HostFunction } from "./link.js";
import { scratch, slotWords, words } from "./registers.js";
import { run } from "./run.js";
import type {
  Exception,
  External,
  FunctionInstance,
  GlobalInstance,
  Reference,
  RuntimeValue,
  TableInstance,
} from "./state.js";
import { type Halt, Stop } from "./stop.js";
import { type Observer, Store } from "./store.js";

/** Settings that hold for all instances of an interpreter. */
export interface InterpreterOptions {
  /** Calls may nest this deep before they trap with `stack-overflow`; tail calls do not nest. The default is 50,000. */
  readonly maxCallDepth?: number;
  readonly observer?: Observer;
}

/** How a run ends when it does not return. */
export type Failure = Halt | { readonly kind: "threw"; readonly exception: Exception };

/** How a call ended. */
export type CallOutcome = { readonly kind: "returned"; readonly values: readonly RuntimeValue[] } | Failure;

/** How an instantiation ended. */
export type StartOutcome = { readonly kind: "started"; readonly exports: ReadonlyMap<string, External> } | Failure;

/**
 * Runs modules, which may import each other's exports. `fuel` is the number of instructions that a run may take.
 * Without it there is no limit, except that a run made by a host function goes on with its caller's.
 */
export class Interpreter {
  readonly #store: Store;

  constructor({ maxCallDepth = 50_000, observer = {} }: InterpreterOptions = {}) {
    this.#store = new Store(maxCallDepth, observer);
  }

  /**
   * Instantiates a verified module with one import for each of `module.imports`, or throws `InputError` if they do
   * not fit. A body is read when it is first called, so do not edit the module while the instance is in use.
   */
  instantiate(module: Module, imports: readonly (External | HostFunction)[] = [], fuel?: number): StartOutcome {
    const instance = allocate(this.#store, module, imports);
    const started = this.#limited(fuel, () => {
      applySegments(instance, module);
      return module.start ? run(this.#store, instance.functions[module.start.index], []) : [];
    });
    if (started.kind !== "returned") return started;
    const exports = new Map(module.exports.map(({ name, entity }) => [name, listOf(instance, entity)[entity.index]]));
    return { kind: "started", exports };
  }

  /** Throws `InputError` for arguments of the wrong type, and `UnsupportedError` on reaching code that cannot be lifted. */
  call(callee: FunctionInstance, args: readonly RuntimeValue[] = [], fuel?: number): CallOutcome {
    return this.#limited(fuel, () => run(this.#store, callee, this.#store.check(args, callee.type.params)));
  }

  getGlobal(global: GlobalInstance): RuntimeValue {
    words.set(global.slot, scratch);
    return this.#store.read(scratch, global.type);
  }

  setGlobal(global: GlobalInstance, value: RuntimeValue): void {
    if (!global.mutable) throw new InputError("the global is immutable");
    this.#store.writeAll(scratch, this.#store.check([value], [global.type]));
    global.slot.set(words.subarray(scratch, scratch + slotWords));
  }

  /** Undefined for an index outside the table. */
  getElement(table: TableInstance, index: number): Reference | undefined {
    return index in table.elements ? this.#store.reference(table.elements[index]) : undefined;
  }

  #limited(fuel: number | undefined, body: () => readonly RuntimeValue[] | Exception): CallOutcome {
    if (fuel !== undefined || this.#store.depth === 0) this.#store.fuel = fuel ?? Number.POSITIVE_INFINITY;
    try {
      const result = body();
      return "kind" in result ? { kind: "threw", exception: result } : { kind: "returned", values: result };
    } catch (error) {
      if (error instanceof Stop) return error.halt;
      throw error;
    }
  }
}
