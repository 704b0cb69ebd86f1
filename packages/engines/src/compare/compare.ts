import type { CompiledModule, Engine, Imports, Instance, Runnable, WasiOptions } from "../api.js";
import { EngineError } from "../errors.js";
import { sourceOf } from "../expose/source.js";
import { startsWithHost } from "../expose/start.js";
import type { Outcome } from "../outcome.js";
import type { Argument } from "../values.js";
import type { Difference } from "./differences.js";
import { labelFunctions, showsFunctions } from "./labels.js";
import { Lockstep, type Plan } from "./lockstep.js";
import type { Side } from "./run.js";
import { barrierViewer, readingViewer } from "./views.js";

/** A call of an exported function. */
export interface Invocation {
  readonly name: string;
  readonly args?: readonly Argument[];
}

/** How `compareBehaviour` runs the two modules. A side may run more than once, each time as a new instance. */
export interface CompareOptions {
  /** The engine for the second module, if it is not the first one's. */
  readonly secondEngine?: Engine;
  /** Makes the host functions of one side; the rest are stubs. `instance` works once the module has started. */
  readonly imports?: (instance: () => Instance) => Imports;
  /** Runs each side as a `Program` with a repeatable WASI of its own, and compares their output and files too. */
  readonly wasi?: Omit<WasiOptions, "stdout" | "stderr" | "repeatable">;
  /** Prepares each instance before the first invocation, by filling its memory, say. */
  readonly setup?: (instance: Instance) => void;
  /** Tells NaNs apart by their bits. Memory and vectors are always compared by their bits. */
  readonly exactNans?: boolean;
}

/**
 * The verdict, with the outcome of each invocation made on the first module. A comparison is `inconclusive` from the
 * point where both sides ran out of fuel or either ran out of stack, since the state they stop in may rightly differ.
 * So it is when both fail to start, or exit before the last invocation.
 */
export type Comparison = { readonly outcomes: readonly Outcome[] } & (
  | { readonly kind: "same" }
  | { readonly kind: "inconclusive"; readonly message: string }
  | ({ readonly kind: "different" } & Difference)
);

/** How many bytes of each side are hashed at host calls, before a second run with a write barrier is cheaper. */
const readingBudget = 2 ** 28;

/**
 * Makes the same calls on one instance of each module and reports the first difference in results, trap kind,
 * exception, host calls, or the memories, globals and tables that they export or import. The state is compared at every
 * host call and after every call, also one that trapped. To see a NaN in memory as the same on both sides, use
 * `canonicalizeNans`.
 */
export function compareBehaviour(
  engine: Engine,
  first: Runnable,
  second: Runnable,
  invocations: readonly Invocation[],
  options: CompareOptions = {},
): Comparison {
  const engines = [engine, options.secondEngine ?? engine];
  const exactTraps = (engines[0].name === "v8") === (engines[1].name === "v8");
  const plan = { invocations, options, strictness: { exactNans: options.exactNans ?? false, exactTraps } };
  const owned: CompiledModule[] = [];
  const own = (module: CompiledModule): CompiledModule => owned[owned.push(module) - 1];
  try {
    const modules = [first, second].map((each, at) =>
      each instanceof Uint8Array ? own(engines[at].compile(each)) : each,
    );
    const sources = modules.map(sourceOf);
    const functions = sources.map((source) => (showsFunctions(modules[0]) ? source.outline().functions : []));
    const labels = functions.map((each, at) => labelFunctions(each, functions[1 - at]));
    const sides = modules.map((module, at): Side => {
      const hidesSomething = labels[at].size > 0 || startsWithHost(module);
      return { engine: engines[at], module: hidesSomething ? own(sources[at].expose({ labels: labels[at] })) : module };
    });
    const budget = sources.every(({ isBinary }) => isBinary) ? readingBudget : Number.POSITIVE_INFINITY;
    const lockstep = new Lockstep(sides, plan);
    const verdict = lockstep.compare((visible) => readingViewer(visible, plan.strictness, budget));
    if (verdict.kind !== "same" || !lockstep.isPartial) return verdict;
    return compareWrites(plan, verdict.outcomes, () =>
      sources.map((source, at) => ({
        engine: engines[at],
        module: own(source.expose({ labels: labels[at], writes: true })),
        // The barrier takes fuel of its own, and the calls are known to end.
        fuel: source.isMetered ? Number.MAX_SAFE_INTEGER : undefined,
      })),
    );
  } finally {
    for (const module of owned) module.dispose();
  }
}

/** Compares the state at every host call, for modules that agree in all else, by running them with a write barrier. */
function compareWrites(plan: Plan, outcomes: readonly Outcome[], compile: () => readonly Side[]): Comparison {
  let sides: readonly Side[];
  try {
    sides = compile();
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    return { kind: "inconclusive", message: `their writes to memory cannot be tracked: ${error.message}`, outcomes };
  }
  const lockstep = new Lockstep(sides, plan);
  return lockstep.compare((visible, instance) => barrierViewer(visible, plan.strictness, instance));
}
