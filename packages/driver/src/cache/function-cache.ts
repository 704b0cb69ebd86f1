// Reuses what became of each function in the last build that had the same options and declarations. An outcome holds while
// the function is the same, the call graph says the same of it, and nothing that it leads to looks different.
import type { FunctionHandle, Module, Pass } from "@reknit/ir-core";
import type { Outcome } from "../optimization.js";
import type { CacheStore, OptimizeOptions } from "../options.js";
import type { Outlined } from "../outlining.js";
import { findUnreached, isChanged, type Version, versionOf, withCallers } from "./changes.js";
import { describe, describeDeclarations } from "./describe.js";
import { type Answers, ReadRecorder, type Reads, type SharedAnswers } from "./reads.js";
import { hasMisleadingName, relocator } from "./relocate.js";

interface Entry {
  readonly outcome: Outcome;
  readonly answers: Answers;
  /** The functions that it came to know of, by whatever way. */
  readonly reached: readonly number[];
  /** What the outcome last became, if it needs outlining. */
  readonly outlined?: Outlined;
}

/** What the store keeps of a build. */
interface Build extends SharedAnswers {
  readonly functions: readonly Version[];
  /** By `placeOf`. */
  readonly entries: Map<string, Entry>;
  /** The rest gathers the reads of every run that an entry may come from. */
  readonly opened: Set<number>;
  /** The functions that a pass got to by a way of its own, such as the module's list. */
  readonly strays: Set<number>;
}

/** What the driver has worked out for a run. */
export interface Circumstances {
  readonly passes: readonly Pass[];
  /** Plain data on which any function's outcome may rest. */
  readonly ofModule: unknown;
  /** It must be JSON. */
  ofFunction(handle: FunctionHandle): unknown;
}

export interface Trace extends Reads {
  /** The one that was asked for, since an outcome may have settled for another. */
  readonly price: number;
  /** Those that no earlier trace of its thread has. */
  readonly shared: SharedAnswers;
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
    if (hasMisleadingName(module)) return undefined;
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
      versionOf(handle, JSON.stringify([handle.name, ofFunction(handle)]), last?.functions[handle.index]),
    );
    this.#recorder = new ReadRecorder(module);
    this.#build = (last && this.#carryOver(last, functions)) ?? {
      functions,
      entries: new Map(),
      opened: new Set(),
      strays: new Set(),
      facts: new Map(),
      summaries: new Map(),
    };
  }

  /** The kept outcome, or else that of `optimize`, with a trace for `keep`. */
  obtain(handle: FunctionHandle, price: number, optimize: () => Outcome): Outcome {
    const entry = this.#build.entries.get(placeOf(handle.index, price));
    if (entry !== undefined) return entry.outcome;
    const [outcome, reads] = this.#recorder.record(optimize);
    return { ...outcome, trace: { ...reads, price, shared: this.#recorder.takeShared() } };
  }

  /** For the driver's own reads of the function in hand, which nothing remembers. */
  asDriver<Result>(work: () => Result): Result {
    return this.#recorder.asDriver(work);
  }

  /** Takes every outcome of the run, from all threads, and says how many functions needed no work. */
  keep(outcomes: readonly Outcome[]): number {
    const { functions, entries, opened, strays } = this.#build;
    for (const { trace } of outcomes) for (const index of trace?.opened ?? []) opened.add(index);
    const reused = new Set(outcomes.map(({ functionIndex }) => functionIndex));
    this.#share(this.#recorder.takeShared());
    for (const { trace, ...outcome } of outcomes) {
      if (trace === undefined) continue;
      reused.delete(outcome.functionIndex);
      const reached = new Set([...trace.seen, ...trace.opened, ...trace.named]);
      const roots = [outcome.functionIndex, ...trace.named];
      // The first search is short, and nearly always enough.
      const far = findUnreached(functions, roots, reached, (index) => trace.opened.has(index));
      const hasStrayed = trace.hasBrowsed || findUnreached(functions, roots, far, (each) => opened.has(each)).size > 0;
      // It may have met its own callees that way too.
      if (hasStrayed) for (const index of reached) strays.add(index);
      this.#share(trace.shared);
      if (outcome.copy !== undefined) continue;
      const entry = { outcome, answers: trace.own, reached: [...reached] };
      entries.set(placeOf(outcome.functionIndex, trace.price), entry);
    }
    return reused.size;
  }

  outlinedOf({ functionIndex, price }: Outcome): Outlined | undefined {
    return this.#build.entries.get(placeOf(functionIndex, price))?.outlined;
  }

  /** After `keep`. Outlining reads nothing that its trial did not. */
  keepOutlined({ functionIndex, price }: Outcome, outlined: Outlined): void {
    const { entries } = this.#build;
    const entry = entries.get(placeOf(functionIndex, price));
    if (entry === undefined || outlined.outcomes.some(({ copy }) => copy !== undefined)) return;
    entries.set(placeOf(functionIndex, price), { ...entry, outlined });
  }

  save(): void {
    this.store.write(this.#key, this.#build);
  }

  #share(answers: SharedAnswers): void {
    for (const kind of ["facts", "summaries"] as const) {
      for (const [question, answer] of answers[kind]) this.#build[kind].set(question, answer);
    }
  }

  /**
   * The last build, with the entries that still hold. Undefined if something changed on which all may rest. `last` may be
   * the store's own copy, so it stays as it is.
   */
  #carryOver(last: Build, functions: readonly Version[]): Build | undefined {
    const changed = functions.flatMap((version, index) => (isChanged(version, last.functions[index]) ? index : []));
    const [facts, summaries] = [new Map(last.facts), new Map(last.summaries)];
    for (const { question, subject } of this.#recorder.disagreements(facts)) {
      if (subject === undefined) return undefined;
      changed.push(subject);
      facts.delete(question);
    }
    // Asking again means lifting, so it is kept to the functions that lead to a change.
    const suspects = withCallers(functions, changed, functions.keys());
    for (const { question, subject } of this.#recorder.disagreements(summaries, (index) => suspects.has(index))) {
      changed.push(subject as number);
      summaries.delete(question);
    }
    const affected = withCallers(functions, changed, last.opened);
    const isAffected = (index: number): boolean => affected.has(index);
    if ([...last.strays].some(isAffected)) return undefined;
    const relocate = relocator(last.functions, functions);
    const entries = new Map<string, Entry>();
    for (const [place, { outcome, answers, reached, outlined }] of last.entries) {
      const { functionIndex } = outcome;
      // Any other price starts from the outcome at zero, which comes before it here.
      const first = placeOf(functionIndex, 0);
      if (place !== first && !entries.has(first)) continue;
      if (isAffected(functionIndex) || reached.some(isAffected)) continue;
      if (functions[functionIndex].references.some(isAffected)) continue;
      if (this.#recorder.disagreements(answers).length > 0) continue;
      const moved = outlined && { ...outlined, outcomes: outlined.outcomes.map(relocate) };
      entries.set(place, { outcome: relocate(outcome), answers, reached, outlined: moved });
    }
    return { functions, entries, opened: new Set(last.opened), strays: new Set(last.strays), facts, summaries };
  }
}
