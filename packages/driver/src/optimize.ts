import { InputError, type Module } from "@reknit/ir-core";
import { findCoreModules } from "@reknit/source-wasm";
import { ComponentOptimization } from "./component/optimization.js";
import { ModuleOptimization, type Outcome } from "./optimization.js";
import type { OptimizeOptions, OptimizeResult } from "./options.js";

/** The work that one thread did. It is plain data, to be handed to `finish` as it is. */
export interface Share {
  /**
   * By module.
   * @internal
   */
  readonly outcomes: readonly (readonly Outcome[])[];
}

/**
 * Runs passes over a module, or over each core module of a component. Throws `InputError` for bad input or options, and
 * `PassError` for a fault in a pass. A `Module` given here may be edited on the way; only the returned bytes are the result.
 */
export function optimize(input: Uint8Array | Module, options: OptimizeOptions): OptimizeResult {
  const optimization = new Optimization(input, options);
  return optimization.finish([optimization.work()]);
}

/**
 * `optimize` in two steps, for hosts with threads. Each thread makes its own from the same input and options and calls
 * `work` once; one of them then gives all the shares to `finish`. How the functions were divided never shows.
 */
export class Optimization {
  readonly #inner: ModuleOptimization | ComponentOptimization;

  constructor(input: Uint8Array | Module, options: OptimizeOptions) {
    if (!Array.isArray(options?.passes)) throw new InputError("optimize needs a list of passes, which may be empty");
    const cores = ArrayBuffer.isView(input) ? findCoreModules(input) : undefined;
    this.#inner =
      cores === undefined
        ? new ModuleOptimization(input, options)
        : new ComponentOptimization(input as Uint8Array, cores, options);
  }

  /**
   * Optimizes and lowers the functions that `claim` accepts. It is asked in order of index, about those that need work,
   * and across all threads it must accept each once. `progress` is the share of the code before the function. In a
   * component, the indices run on from one core module to the next.
   */
  work(claim: (functionIndex: number, progress: number) => boolean = () => true): Share {
    const inner = this.#inner;
    return { outcomes: inner instanceof ModuleOptimization ? [inner.work(claim)] : inner.work(claim) };
  }

  /** Holds the code to its growth budget, and writes it. This optimization's own share must be among the shares. */
  finish(shares: readonly Share[]): OptimizeResult {
    const inner = this.#inner;
    const outcomesOf = (position: number): Outcome[] => shares.flatMap(({ outcomes }) => outcomes[position]);
    return inner instanceof ModuleOptimization ? inner.finish(outcomesOf(0)) : inner.finish(outcomesOf);
  }
}
