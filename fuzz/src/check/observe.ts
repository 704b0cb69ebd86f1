// Runs a program once and keeps all that it did, so that one run of the original serves every comparison.
import {
  type CompiledModule,
  type Engine,
  EngineError,
  type HostCall,
  type Instance,
  instantiateWithStubs,
  type Outcome,
  type Value,
} from "@reknit/engines";
import type { Call, MemoryFill } from "../case/case.js";
import { filledPage, PAGE } from "../case/memory.js";

/** A memory's bytes, a global's value or a table's entries. */
export type State = Uint8Array | readonly Value[];

/** What one call did. */
export interface Observation {
  readonly outcome: Outcome;
  readonly hostCalls: readonly HostCall[];
  /** By a description such as `global "count"`. */
  readonly state: ReadonlyMap<string, State>;
}

export interface RunPlan {
  readonly calls: readonly Call[];
  readonly fill?: MemoryFill;
  /** The fuel for the call at this position. It is asked for just before the call. */
  fuelFor(position: number): number | undefined;
}

/** Whether the state after a call may rightly differ between two runs, so that no later call can be compared. */
export function isCutShort(outcome: Outcome): boolean {
  return outcome.kind === "out-of-fuel" || (outcome.kind === "trapped" && outcome.trap === "stack-overflow");
}

/** Disposes of `compiled`. A module that fails to start gives one observation, of that. */
export function observe(engine: Engine, compiled: CompiledModule, plan: RunPlan): Observation[] {
  const store = engine.createStore();
  try {
    const { instance, environment, trace } = instantiateWithStubs(store, compiled);
    const instances = environment ? [instance, environment] : [instance];
    const observations: Observation[] = [];
    for (const [position, call] of plan.calls.entries()) {
      prepareMemories(instances, plan.fill, call);
      const outcome = instance.call(call.name, call.args, plan.fuelFor(position));
      observations.push({ outcome, hostCalls: trace.splice(0), state: stateOf(instances) });
      if (isCutShort(outcome)) break;
    }
    return observations;
  } catch (error) {
    if (error instanceof EngineError && error.outcome)
      return [{ outcome: error.outcome, hostCalls: [], state: new Map() }];
    throw error;
  } finally {
    store.dispose();
    compiled.dispose();
  }
}

function prepareMemories(instances: readonly Instance[], fill: MemoryFill | undefined, { writes = [] }: Call): void {
  const memories = instances.flatMap(({ exports }) => [...exports.values()].filter((item) => item.kind === "memory"));
  for (const [index, memory] of memories.entries()) {
    const size = memory.byteLength();
    if (fill !== undefined)
      for (let at = 0; at < size; at += PAGE) memory.write(at, filledPage(fill).subarray(0, size - at));
    for (const { address, words } of index === 0 ? writes : []) {
      const start = address >>> 0;
      if (start < size) memory.write(start, new Uint8Array(Int32Array.from(words).buffer).subarray(0, size - start));
    }
  }
}

function stateOf(instances: readonly Instance[]): Map<string, State> {
  const state = new Map<string, State>();
  for (const { exports } of instances) {
    for (const [name, item] of exports) {
      const label = `${item.kind} ${JSON.stringify(name)}`;
      if (item.kind === "memory") state.set(label, item.read());
      else if (item.kind === "global") state.set(label, [item.get()]);
      else if (item.kind === "table") {
        state.set(
          label,
          Array.from({ length: item.size() }, (_, index) => item.get(index)),
        );
      }
    }
  }
  return state;
}
