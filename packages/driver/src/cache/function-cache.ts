// Reuses what became of each function in the last build that had the same options and declarations. An outcome holds while
// the function is the same, the call graph says the same of it, and nothing that it leads to looks different.
import type { FunctionHandle, Module, Pass } from "@reknit/ir-core";
import type { Outcome } from "../optimization.js";
import type { CacheStore, OptimizeOptions } from "../options.js";
import { findAffected, findUnreached, isChanged, type Version, versionOf } from "./changes.js";
import { describe, describeDeclarations } from "./describe.js";
import { type Answers, ReadRecorder, type Reads } from "./reads.js";
import { OFFSET_MARK, relocator } from "./relocate.js";

interface Entry {
  readonly outcome: Outcome;
  readonly answers: Answers;
  /** The functions that it came to know of, by whatever way. */
  readonly reached: readonly number[];
}

/** What the store keeps of a build. */
interface Build {
  readonly functions: readonly Version[];
  /** By `placeOf`. */
  readonly entries: Map<string, Entry>;
  /** The rest gathers the reads of every run that an entry may come from. */
  readonly opened: Set<number>;
  /** The functions that a pass got to by a way of its own, such as the module's list. */
  readonly strays: Set<number>;
  readonly shared: Answers;
}

/** What the driver has worked out for a run. */
export interface Circumstances {
  readonly passes: readonly Pass[];
  /** Plain data on which any function's outcome may rest. */
  readonly ofModule: unknown;
  ofFunction(handle: FunctionHandle): unknown;
}

/** The price is the one that was asked for, since an outcome may have settled for another. */
export interface Trace extends Reads {
  readonly price: number;
}

const placeOf = (functionIndex: number, price: number): string => `${functionIndex} ${price}`;

export class FunctionCache {
  readonly #key: string;
  readonly #recorder: ReadRecorder;
  readonly #build: Build;

  /** Undefined if the run cannot have one. No pass may have run yet, and every body must be encoded. */
  static open(module: Module, options: OptimizeOptions, circumstances: Circumstances): FunctionCache | undefined {
    const { cache, target, onPass } = options;
    if (cache === undefined || target !== undefined || onPass !== undefined) return undefined;
    if (!circumstances.passes.every(({ cacheable }) => cacheable)) return undefined;
    // In a remark, such a name would be taken for an offset.
    if (module.functions.some(({ name }) => name?.includes(OFFSET_MARK))) return undefined;
    return new FunctionCache(module, cache, options, circumstances);
  }

  private constructor(
    module: Module,
    private readonly store: CacheStore,
    options: OptimizeOptions,
    { passes, ofModule, ofFunction }: Circumstances,
  ) {
    // The profile counts by function, and the debug files only by whether the module tracks origins.
    const { cache: _cache, profile: _profile, sourceMap: _map, externalDebugInfo: _dwarf, ...rest } = options;
    const settings = { ...rest, passes: passes.map(({ name, options }) => [name, options]) };
    this.#key = describe(module, [settings, ofModule]) + describeDeclarations(module);
    const last = store.read(this.#key) as Build | undefined;
    const functions = module.functions.map((handle) =>
      versionOf(handle, describe(module, [handle.name, ofFunction(handle)]), last?.functions[handle.index]),
    );
    this.#recorder = new ReadRecorder(module);
    const fresh: Build = { functions, entries: new Map(), opened: new Set(), strays: new Set(), shared: new Map() };
    this.#build = (last && this.#carryOver(last, functions)) ?? fresh;
  }

  /** The kept outcome, or else that of `optimize`, with a trace for `keep`. */
  obtain(handle: FunctionHandle, price: number, optimize: () => Outcome): Outcome {
    const entry = this.#build.entries.get(placeOf(handle.index, price));
    if (entry !== undefined) return entry.outcome;
    const [outcome, reads] = this.#recorder.record(handle, optimize);
    return { ...outcome, trace: { ...reads, price } };
  }

  /** For the driver's own reads of the function in hand, which nothing remembers. */
  unrecorded<Result>(work: () => Result): Result {
    return this.#recorder.unrecorded(work);
  }

  /** Takes every outcome of the run, from all threads, and says how many functions needed no work. */
  keep(outcomes: readonly Outcome[]): number {
    const { functions, entries, opened, strays, shared } = this.#build;
    for (const { trace } of outcomes) for (const index of trace?.opened ?? []) opened.add(index);
    const reused = new Set(outcomes.map(({ functionIndex }) => functionIndex));
    for (const { trace, ...outcome } of outcomes) {
      if (trace === undefined) continue;
      reused.delete(outcome.functionIndex);
      const reached = new Set([...trace.seen, ...trace.opened, ...trace.named]);
      const roots = [outcome.functionIndex, ...trace.named];
      // The first search is short, and nearly always enough.
      const far = findUnreached(functions, roots, reached, (index) => trace.opened.has(index));
      for (const index of findUnreached(functions, roots, far, (each) => opened.has(each))) strays.add(index);
      for (const [question, answer] of trace.shared) shared.set(question, answer);
      if (outcome.copy !== undefined) continue;
      const entry = { outcome, answers: trace.own, reached: [...reached] };
      entries.set(placeOf(outcome.functionIndex, trace.price), entry);
    }
    this.store.write(this.#key, this.#build);
    return reused.size;
  }

  /** The last build, with the entries that still hold. Undefined if something changed on which all may rest. */
  #carryOver(last: Build, functions: readonly Version[]): Build | undefined {
    const changed = functions.flatMap((version, index) => (isChanged(version, last.functions[index]) ? index : []));
    for (const { question, subject } of this.#recorder.disagreements(last.shared)) {
      if (subject === undefined) return undefined;
      changed.push(subject);
      last.shared.delete(question);
    }
    const affected = findAffected(functions, changed, last.opened);
    if ([...last.strays].some((index) => affected.has(index))) return undefined;
    const relocate = relocator(last.functions, functions);
    const entries = new Map<string, Entry>();
    for (const [place, entry] of last.entries) {
      const { outcome, answers, reached } = entry;
      const { functionIndex } = outcome;
      if (reached.concat(functionIndex, functions[functionIndex].references).some((index) => affected.has(index)))
        continue;
      if (this.#recorder.disagreements(answers).length > 0) continue;
      entries.set(place, { ...entry, outcome: relocate(outcome) });
    }
    return { ...last, functions, entries };
  }
}
