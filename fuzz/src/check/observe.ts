// Runs a program once and keeps all that it did, so that one run of the original serves every comparison.
import {
  type CompiledModule,
  type Engine,
  EngineError,
  type HostCall,
  type Instance,
  instantiateWithStubs,
  type Outcome,
  type Store,
  type StubbedInstance,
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
  /** Set if the outcome is that of starting the module, so that no call was made. */
  readonly isOfStart?: boolean;
}

export interface RunPlan {
  readonly calls: readonly Call[];
  readonly fill?: MemoryFill;
  /** The fuel for the call at this position. It is asked for just before the call. */
  fuelFor(position: number): number | undefined;
  /** In place of a host of stubs. */
  start?(store: Store, compiled: CompiledModule): StubbedInstance;
}

/** Whether the state after a call may rightly differ between two runs, so that no later call can be compared. */
export function isCutShort(outcome: Outcome): boolean {
  return outcome.kind === "out-of-fuel" || (outcome.kind === "trapped" && outcome.trap === "stack-overflow");
}

/** Disposes of `compiled`. A module that fails to start gives one observation, of that. */
export function observe(engine: Engine, compiled: CompiledModule, plan: RunPlan): Observation[] {
  const store = engine.createStore();
  try {
    const { instance, environment, trace } = (plan.start ?? instantiateWithStubs)(store, compiled);
    const instances = environment ? [instance, environment] : [instance];
    const observations: Observation[] = [];
    for (const [position, call] of plan.calls.entries()) {
      prepareCall(instances, plan.fill, call);
      const outcome = instance.call(call.name, call.args, plan.fuelFor(position));
      observations.push({ outcome, hostCalls: trace.splice(0), state: stateOf(instances) });
      if (isCutShort(outcome)) break;
    }
    return observations;
  } catch (error) {
    if (error instanceof EngineError && error.outcome)
      return [{ outcome: error.outcome, hostCalls: [], state: new Map(), isOfStart: true }];
    throw error;
  } finally {
    store.dispose();
    compiled.dispose();
  }
}

/** Filling and copying more for each call would look like a hang. */
const MAX_WHOLE_BYTES = 2 ** 27;

/** The pages of a memory that are filled and compared, by their starts, if it is too large for all of them to be. */
function samplePages(size: number): number[] | undefined {
  const middle = 2 ** 31;
  if (size < MAX_WHOLE_BYTES) return undefined;
  return [...new Set([0, middle - PAGE, middle, size - PAGE])].filter((start) => start + PAGE <= size);
}

/** Sets memories and globals as a call wants them. */
export function prepareCall(instances: readonly Instance[], fill: MemoryFill | undefined, call: Call): void {
  const { writes = [], globals = {} } = call;
  for (const [name, value] of Object.entries(globals)) {
    // The reducer may have taken it out.
    const global = instances[0].exports.get(name);
    if (global?.kind === "global") global.set(value);
  }
  const memories = instances.flatMap(({ exports }) => [...exports.values()].filter((item) => item.kind === "memory"));
  for (const [index, memory] of memories.entries()) {
    const size = memory.byteLength();
    if (fill !== undefined) {
      const pages = samplePages(size) ?? Array.from({ length: Math.ceil(size / PAGE) }, (_, page) => page * PAGE);
      for (const at of pages) memory.write(at, filledPage(fill).subarray(0, size - at));
    }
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
      if (item.kind === "memory") {
        const pages = samplePages(item.byteLength());
        if (pages === undefined) state.set(label, item.read());
        for (const at of pages ?? []) state.set(`the page at 0x${at.toString(16)} of ${label}`, item.read(at, PAGE));
      } else if (item.kind === "global") state.set(label, [item.get()]);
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
