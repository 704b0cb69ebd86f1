import type { Engine, Imports, Instance, Runnable, Store } from "../api.js";
import { EngineError } from "../errors.js";
import { formatOutcome, type Outcome } from "../outcome.js";
import { type Argument, quote } from "../values.js";
import {
  type Difference,
  outcomeDifference,
  type Strictness,
  stateDifference,
  traceDifference,
} from "./differences.js";
import { instantiateWithStubs, type StubbedInstance } from "./stubs.js";

/** A call of an exported function. */
export interface Invocation {
  readonly name: string;
  readonly args?: readonly Argument[];
}

/** How `compareBehaviour` runs the two modules. */
export interface CompareOptions {
  /** The engine for the second module, if it is not the first one's. */
  readonly secondEngine?: Engine;
  /** Makes the host functions of one side; the rest are stubs. `instance` works once the module has started. */
  readonly imports?: (instance: () => Instance) => Imports;
  /** Prepares each instance before the first invocation, by filling its memory, say. */
  readonly setup?: (instance: Instance) => void;
  /** Tells NaNs apart by their bits. Memory and vectors are always compared by their bits. */
  readonly exactNans?: boolean;
}

/**
 * The verdict, with the outcome of each invocation made on the first module. A comparison is `inconclusive` from the
 * point where both sides ran out of fuel or either ran out of stack, since the state they stop in may rightly differ.
 */
export type Comparison = { readonly outcomes: readonly Outcome[] } & (
  | { readonly kind: "same" }
  | { readonly kind: "inconclusive"; readonly message: string }
  | ({ readonly kind: "different" } & Difference)
);

type Stop = Difference | { readonly aspect?: undefined; readonly message: string };

/**
 * Makes the same calls on one instance of each module and reports the first difference in results, trap kind,
 * exception, host calls, or the memories, globals and tables that they export or import. The state is compared after
 * every call, also one that trapped. To see a NaN in memory as the same on both sides, use `canonicalizeNans`.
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
  const strictness = { exactNans: options.exactNans ?? false, exactTraps };
  const stores = engines.map((each) => each.createStore());
  const outcomes: Outcome[] = [];
  const verdict = ({ aspect, message }: Stop, when: string): Comparison =>
    aspect
      ? { kind: "different", aspect, message: `${when}: ${message}`, outcomes }
      : { kind: "inconclusive", message: `${when}: ${message}`, outcomes };
  try {
    const [a, b] = [first, second].map((module, side) => start(engines[side], stores[side], module, options));
    if ("kind" in a || "kind" in b) return verdict(compareFailedStarts(a, b, strictness), "at the start");
    const atStart = compareEffects(a, b, strictness);
    if (atStart) return verdict(atStart, "at the start");
    for (const [index, { name, args }] of invocations.entries()) {
      const [left, right] = [a.instance.call(name, args), b.instance.call(name, args)];
      outcomes.push(left);
      const stop = compareOutcomes(left, right, strictness) ?? compareEffects(a, b, strictness);
      if (stop) return verdict(stop, `call ${index + 1} (${quote(name)})`);
    }
    return { kind: "same", outcomes };
  } finally {
    for (const store of stores) store.dispose();
  }
}

function start(engine: Engine, store: Store, module: Runnable, options: CompareOptions): StubbedInstance | Outcome {
  const compiled = module instanceof Uint8Array ? engine.compile(module) : module;
  let started: StubbedInstance | undefined;
  const instance = (): Instance => {
    if (!started) throw new EngineError("use", "the instance is still starting");
    return started.instance;
  };
  try {
    started = instantiateWithStubs(store, compiled, options.imports?.(instance));
  } catch (error) {
    if (error instanceof EngineError && error.outcome) return error.outcome;
    throw error;
  } finally {
    if (compiled !== module) compiled.dispose();
  }
  options.setup?.(started.instance);
  return started;
}

function compareFailedStarts(a: StubbedInstance | Outcome, b: StubbedInstance | Outcome, strictness: Strictness): Stop {
  const [left, right] = [a, b].map((side): Outcome => ("kind" in side ? side : { kind: "returned", values: [] }));
  return compareOutcomes(left, right, strictness) ?? { message: `both ${formatOutcome(left)}` };
}

function compareOutcomes(a: Outcome, b: Outcome, strictness: Strictness): Stop | undefined {
  if (a.kind === "out-of-fuel" && b.kind === "out-of-fuel") return { message: "both ran out of fuel" };
  const [left, right] = [a, b].map((outcome) => outcome.kind === "trapped" && outcome.trap === "stack-overflow");
  if (left || right) return { message: `${left ? (right ? "both" : "the first") : "the second"} ran out of stack` };
  return outcomeDifference(a, b, strictness);
}

function compareEffects(a: StubbedInstance, b: StubbedInstance, strictness: Strictness): Difference | undefined {
  return (
    traceDifference(a.trace.splice(0), b.trace.splice(0), strictness) ??
    stateDifference(a.instance, b.instance, strictness) ??
    stateDifference(a.environment, b.environment, strictness)
  );
}
