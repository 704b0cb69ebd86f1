import { type Engine, type InterpreterEngine, loadEngine } from "@reknit/engines";
import type { Observer } from "@reknit/interpreter";
import type { CheckName } from "../case/case.js";

/** The engines of one thread. */
export interface Engines {
  readonly interpreter: InterpreterEngine;
  /** Whom the interpreter reports to, for now. */
  observer: Observer | undefined;
  /** How many branches the interpreter has run, since this was last reset. */
  branches: number;
  readonly others: Partial<Record<CheckName, Engine>>;
}

/** V8 turns this into a time limit, which has to hold on a busy machine. The others get fuel with each call. */
const V8_FUEL = 1e9;

/** In a supervised process, whose hanging is noticed from outside, V8 runs faster without its time limit. */
export async function loadEngines(checks: readonly CheckName[], isSupervised = false): Promise<Engines> {
  const options = { fuel: V8_FUEL, canonicalizeNans: true, deterministicRelaxedSimd: true };
  const others: Engines["others"] = {};
  for (const check of checks) {
    if (check === "relift" || check === "threads" || check === "driver") continue;
    others[check] = await loadEngine(check === "v8" ? check : "wasmtime", {
      ...options,
      fuel: check === "v8" && isSupervised ? undefined : options.fuel,
      cheapCompile: check === "wasmtime",
    });
  }
  const observer: Observer = {
    enter: (fn) => engines.observer?.enter?.(fn),
    branch(instruction, taken, fn) {
      engines.branches++;
      engines.observer?.branch?.(instruction, taken, fn);
    },
  };
  const interpreter = await loadEngine("interpreter", { ...options, observer, maxCallDepth: 2000 });
  const engines: Engines = { interpreter, observer: undefined, branches: 0, others };
  return engines;
}
