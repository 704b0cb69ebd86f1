// Counts which way the optimizer's guards go. Only the IR tells a guard from other branches, so the module is optimized
// anew, and the counters are added after every decision has been made.
import { dominators, loops } from "@reknit/analysis";
import { DebugInfo } from "@reknit/debug-info";
import type { Edge, Func, GlobalHandle, Instruction, Lowered, Pass, SourcePosition, Target } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { splitEdge } from "@reknit/transform";
import { ModuleOptimization } from "../optimization.js";
import type { OptimizeOptions } from "../options.js";
import type { Bodies } from "./code.js";
import { addCounter, addReader } from "./counters.js";
import type { InstrumentResult } from "./instrument.js";

const READER = "reknit.guards";

/** A run-time check that chooses between a pass's fast code and the original. */
export interface GuardSite {
  readonly pass: string | undefined;
  readonly functionIndex: number;
  readonly functionName: string | undefined;
  /** Of the guarded code, in the input. */
  readonly offset: number | undefined;
  readonly source: SourcePosition | undefined;
}

/** Makes what `optimize` would, with two counters for each guard: how often it took its fast path, and its fallback. */
export function instrumentGuards(
  input: Uint8Array,
  options: Omit<OptimizeOptions, "target" | "onPass">,
): Omit<InstrumentResult, "blank"> & { readonly guards: readonly GuardSite[] } {
  const debugInfo = DebugInfo.of(readModule(input), options);
  const authors = new Authors();
  const guarded = new WeakMap<Lowered, Func>();
  const guards: GuardSite[] = [];
  const counters: GlobalHandle[] = [];
  const addCounters = (fn: Func): Func => {
    const { index: functionIndex, name: functionName } = fn.handle;
    for (const [offset, tests] of guardsIn(fn)) {
      const source = offset === undefined ? undefined : debugInfo?.positionAt(offset);
      guards.push({ pass: authors.of(offset), functionIndex, functionName, offset, source });
      counters.push(...countGuard(fn, tests));
    }
    return fn;
  };
  const wrapTarget = (target: Target): Target => ({
    ...target,
    lower(fn): Lowered {
      const body = target.lower(fn);
      if (guardsIn(fn).size > 0) guarded.set(body, fn);
      return body;
    },
    emit(module, lowered, context): Uint8Array {
      const bodies = new Map(lowered);
      for (const [handle, body] of bodies) {
        const fn = guarded.get(body);
        if (fn !== undefined) bodies.set(handle, target.lower(addCounters(fn)));
      }
      module.addExport(
        READER,
        addReader(
          module,
          bodies as Bodies,
          counters.map((counter) => ({ counter })),
        ),
      );
      return target.emit(module, bodies, context);
    },
  });
  const watched = { ...options, target: undefined, onPass: authors.note };
  const optimization = new ModuleOptimization(input, watched, { wrapTarget });
  const { bytes, warnings } = optimization.finish(optimization.work(() => true));
  return { bytes, counterCount: counters.length, reader: READER, warnings, guards };
}

/** Which pass made the guard at each offset. That outlives a move into another function. */
class Authors {
  readonly #names = new Map<number | undefined, string>();
  readonly #seen = new WeakMap<Func, ReadonlySet<number | undefined>>();

  readonly note = (pass: Pass, fn: Func, changed: boolean): void => {
    if (!changed) return;
    const offsets = new Set(guardsIn(fn).keys());
    for (const offset of offsets) if (!this.#seen.get(fn)?.has(offset)) this.#names.set(offset, pass.name);
    this.#seen.set(fn, offsets);
  };

  of(offset: number | undefined): string | undefined {
    return this.#names.get(offset);
  }
}

/** The tests of each guard, by the offset of what it guards. */
function guardsIn(fn: Func): Map<number | undefined, Instruction[]> {
  const guards = new Map<number | undefined, Instruction[]>();
  for (const { terminator } of fn.blocks()) {
    if (!terminator.isGuard) continue;
    const offset = fn.module.origins.pointOf(terminator.offset);
    guards.set(offset, [...(guards.get(offset) ?? []), terminator]);
  }
  return guards;
}

/** Any test may fall back, but the fast path begins only after the last. There are several of those if it was copied. */
function countGuard(fn: Func, tests: readonly Instruction[]): GlobalHandle[] {
  const [tree, forest] = [fn.get(dominators), fn.get(loops)];
  const depthOf = ({ block }: Instruction): number => forest.loopOf(block)?.depth ?? 0;
  const precedes = (test: Instruction, other: Instruction): boolean => {
    const [{ target: passed }, { target: failed }] = test.edges;
    // A test of each row in a table is in a loop of the guard's own.
    if (failed === other.edges[1].target && depthOf(test) > depthOf(other)) return true;
    return passed.incoming.length === 1 && tree.dominates(passed, other.block);
  };
  const last = tests.filter((test) => !tests.some((other) => precedes(test, other)));
  const count = (edges: readonly Edge[]): GlobalHandle => {
    const counter = addCounter(fn.module);
    for (const edge of edges) {
      const cursor = fn.before(splitEdge(fn, edge).terminator);
      cursor.emit("global.set", [cursor.op("i64.add", [cursor.op("global.get", [], counter), cursor.i64(1)])], counter);
    }
    return counter;
  };
  return [count(last.map(({ edges }) => edges[0])), count(tests.map(({ edges }) => edges[1]))];
}
