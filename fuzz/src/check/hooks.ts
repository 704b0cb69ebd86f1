// A module that exports a hook is optimized beside plugins that change its behaviour, and run by a host that acts on it.
// The reference is the module with those plugins alone, so the hook must touch nothing that its callers can see.
import { callGraphOf } from "@reknit/analysis";
import {
  type CompiledModule,
  EngineError,
  type HostFunction,
  type Instance,
  type InterpreterEngine,
  instantiateWithStubs,
  type Store,
  type StubbedInstance,
} from "@reknit/engines";
import { definePass, type FunctionHandle, type Module, type Pass, parseModule, runPasses } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import type { Case } from "../case/case.js";
import { instructionsOf } from "../walk.js";
import { firstMismatch, GENEROSITY, type Mismatch } from "./compare.js";
import { type Observation, observe } from "./observe.js";

/** They stand around a case's own passes. */
export interface Plugins {
  readonly before?: readonly Pass[];
  readonly after?: readonly Pass[];
}

/** By the name under which the hook is exported. */
const pluginsFor = {
  "hook of the host": (): Plugins => ({}),
  "hook before the passes": (): Plugins => ({ before: [reverseTables(), callHook(false)] }),
  "hook after the passes": (): Plugins => ({ after: [callHook(false)] }),
  "hook in a later stage": (): Plugins => ({ after: [callHook(true)] }),
};

export type HookName = keyof typeof pluginsFor;

export function hookOf({ exports }: Module): { name: HookName; handle: FunctionHandle } | undefined {
  const { name, entity } = exports.find((each) => Object.hasOwn(pluginsFor, each.name)) ?? {};
  return entity?.kind === "function" ? { name: name as HookName, handle: entity } : undefined;
}

/** `original` is the case's module as it was before the passes, which the plugins now change. */
export function checkHook(
  engine: InterpreterEngine,
  name: HookName,
  original: Module,
  optimized: (plugins: Plugins) => CompiledModule,
  { calls, fill, fuel }: Case,
): Mismatch | undefined {
  const run = (compiled: CompiledModule, allowed: number): Observation[] =>
    observe(engine, compiled, { calls, fill, fuelFor: () => allowed, start: (...args) => activeHost(name, ...args) });
  const { before = [], after = [] } = pluginsFor[name]();
  runPasses(original, { passes: [...before, ...after] });
  const expected = run(engine.compileIr(original), fuel);
  const mismatch = firstMismatch(expected, run(optimized({ before, after }), GENEROSITY * fuel));
  return mismatch?.isOnlyFuel ? undefined : mismatch;
}

/** No pass may drop or repeat a fence, so this gives the same wherever it stands in a pipeline. */
function callHook(startsStage: boolean): Pass {
  return definePass({
    name: "call-hook",
    apiVersion: 1,
    description: "Call the hook at each fence",
    runModule: startsStage ? () => {} : undefined,
    runFunction(fn) {
      const fences = instructionsOf(fn).filter(({ op }) => op.name === "atomic.fence");
      for (const fence of fences) fn.before(fence).emit("call", [], hookOf(fn.module)?.handle);
    },
  })();
}

const reverseTables = definePass({
  name: "reverse-tables",
  apiVersion: 1,
  description: "Reverse the entries of each constant table",
  runModule(module) {
    const calls = callGraphOf(module);
    for (const segment of module.elements) {
      const { mode, items } = segment;
      if (typeof mode !== "string" && calls.isConstant(mode.table)) segment.items = items.toReversed();
    }
  },
});

/** Each call back brings new fuel, so an endless loop must not get them for ever. */
const CALLS_BACK = { most: 4, fuel: 1e6 };

const EMBEDDER = `
table $table 1 funcref
export "table" table $table
export "run" func $run
func $run(%x: i32, %y: i32) -> i32 {
  %result = call_indirect $table (i32, i32) -> i32, %x, %y, 0
  return %result
}`;

/** Its functions call the hook. If the module fails to start, it calls what that has left in an imported table. */
function activeHost(hook: HookName, store: Store, compiled: CompiledModule): StubbedInstance {
  let [instance, left]: [Instance | undefined, number] = [undefined, CALLS_BACK.most];
  const callBack: HostFunction = () => {
    if (left-- > 0) instance?.call(hook, [], CALLS_BACK.fuel);
    return [left & 7];
  };
  const embedder = compiled.imports.some(({ kind }) => kind === "table")
    ? store.instantiate(wasmTarget().emit(parseModule(EMBEDDER)))
    : undefined;
  try {
    const started = instantiateWithStubs(store, compiled, ({ kind }) =>
      kind === "function" ? callBack : kind === "table" ? embedder?.table("table") : undefined,
    );
    instance = started.instance;
    return started;
  } catch (error) {
    if (embedder === undefined || !(error instanceof EngineError && error.outcome)) throw error;
    return { instance: embedder, environment: undefined, trace: [] };
  }
}
