import { type Engine, type InterpreterEngine, loadEngine } from "@reknit/engines";
import type { Observer } from "@reknit/interpreter";
import type { CheckName } from "../case/case.js";

/** The engines of one thread. */
export interface Engines {
  readonly interpreter: InterpreterEngine;
  /** Whom the interpreter reports to, for now. */
  observer: Observer | undefined;
  /** How many branches and calls the interpreter has run, since these were last reset. */
  branches: number;
  calls: number;
  readonly others: Partial<Record<CheckName, Engine>>;
}

/** V8 turns this into a time limit, which has to hold on a busy machine. The others get fuel with each call. */
const V8_FUEL = 1e9;

/** The interpreter's. */
export const MAX_CALL_DEPTH = 2000;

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
    enter(fn) {
      engines.calls++;
      engines.observer?.enter?.(fn);
    },
    branch(instruction, taken, fn) {
      engines.branches++;
      engines.observer?.branch?.(instruction, taken, fn);
    },
  };
  const interpreter = await loadEngine("interpreter", { ...options, observer, maxCallDepth: MAX_CALL_DEPTH });
  const engines: Engines = { interpreter, observer: undefined, branches: 0, calls: 0, others };
  return engines;
}
