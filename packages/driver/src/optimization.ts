import { bodyBytes, estimateBytes, type Frame } from "@reknit/analysis";
import { DebugInfo, type DebugOptions, type DebugOutput } from "@reknit/debug-info";
import {
  declaredFeatures,
  defineAnalysis,
  displayName,
  type FunctionHandle,
  InputError,
  InvariantError,
  type Lowered,
  type Module,
  type OffsetMap,
  type Pass,
  PassManager,
  type Remark,
  type Stage,
  type Target,
  UnsupportedError,
  usedFeatures,
  verifyModule,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { type LoweredBody, wasmTarget } from "@reknit/target-wasm";
import { FunctionCache, type Trace } from "./cache/function-cache.js";
import { GrowthBudget, type Spending } from "./growth.js";
import type { CopiedFunction, OptimizeOptions, OptimizeResult } from "./options.js";
import { outlineAll } from "./outlining.js";
import { HINT_SECTION, MatchedProfile } from "./profile/apply.js";
import { selectFunctions } from "./selection.js";
import { type Additions, type Optimized, StageRun } from "./stage-run.js";

/** About what a branch hint takes. */
const HINT_BYTES = 5;

type Copy = CopiedFunction & { readonly offset: number | undefined };

/** What became of one function in the last stage. */
export interface Outcome extends Spending {
  readonly price: number;
  readonly remarks: readonly Remark[];
  /** Absent if it keeps its bytes. */
  readonly lowered?: Lowered;
  readonly copy?: Copy;
  /** What outlining will add, if it needs that. It then has no `lowered` before `finish`. */
  readonly outlining?: Additions;
  /** With a cache: what the work read. Absent if there was none to do. */
  readonly trace?: Trace;
}

/** Whether this thread takes a function. `progress` is the share of the code before it. */
export type Claim = (functionIndex: number, progress: number) => boolean;

/** What only the driver's own callers set. */
interface Prepared {
  /** A component has already worked out these two for each of its modules. */
  readonly module?: Module;
  includes?(handle: FunctionHandle): boolean;
  /** Stands between the driver and the back end. Unlike a target in the options, it changes no decision. */
  wrapTarget?(target: Target): Target;
}

/** The `Optimization` of one core module. */
export class ModuleOptimization {
  readonly #input: Uint8Array | Module;
  readonly #options: OptimizeOptions;
  readonly #module: Module;
  readonly #target: Target;
  readonly #originalBodies: readonly FunctionHandle["body"][];
  readonly #inputFeatures: ReadonlySet<string>;
  readonly #convertsExceptions: boolean;
  readonly #debugInfo: DebugInfo | undefined;
  readonly #encoded: DebugOutput | undefined;
  readonly #profile: MatchedProfile | undefined;
  readonly #manager: PassManager;
  readonly #budget: GrowthBudget;
  readonly #includes: (handle: FunctionHandle) => boolean;
  readonly #cache: FunctionCache | undefined;
  readonly #unsupported = new Map<FunctionHandle, UnsupportedError>();
  /** Of all that comes before the last stage's functions, which every thread does for itself. */
  readonly #earlyRemarks: (readonly Remark[])[] = [];
  readonly #frames = new Map<FunctionHandle, Frame>();
  /** By index: the last results on this thread that need outlining, so that `finish` need not make them again. */
  readonly #awaitingOutlining = new Map<number, { readonly price: number; readonly result: Optimized }>();
  #lastStage: StageRun | undefined;

  constructor(input: Uint8Array | Module, options: OptimizeOptions, prepared?: Prepared) {
    const { exceptions, keepDebug, trapsNeverHappen = false, fastMath = false, lastPageUnused = false } = options;
    const { passes, goal, profile, branchHints, onPass } = options;
    if (branchHints && profile === undefined) throw new InputError("writing branch hints needs a profile");
    // Counts belong to bytes, so IR from a front end goes through the bytes that were profiled.
    const encoded = profile === undefined || ArrayBuffer.isView(input) ? undefined : encode(input, options);
    const source = encoded?.bytes ?? input;
    const module = prepared?.module ?? toModule(source);
    this.#debugInfo =
      options.target === undefined ? DebugInfo.of(module, { ...options, ...encoded?.companions }) : undefined;
    this.#encoded = encoded;
    this.#profile = profile === undefined ? undefined : new MatchedProfile(module, profile);
    module.assumptions = { trapsNeverHappen, fastMath, lastPageUnused };
    module.allow(options.simd ? ["simd128"] : []);
    this.#inputFeatures = usedFeatures(module);
    this.#input = input;
    this.#options = options;
    this.#module = module;
    const target =
      options.target ?? loweringOnce(wasmTarget({ exceptions, keepDebug, hints: writesHints(module, options) }));
    this.#target = prepared?.wrapTarget?.(target) ?? target;
    this.#originalBodies = module.functions.map(({ body }) => body);
    this.#convertsExceptions = exceptions !== undefined && exceptions !== (module.exceptionEncoding ?? exceptions);
    this.#budget = new GrowthBudget(module, ArrayBuffer.isView(source) ? source.length : undefined, options.maxGrowth);
    this.#includes = prepared?.includes ?? selectFunctions([module], options);
    this.#manager = new PassManager(module, {
      passes,
      goal,
      onPass,
      target: this.#target,
      includes: this.#includes,
      onUnsupported: (handle, error) => this.#unsupported.set(handle, error),
    });
    const [stage, ...later] = this.#manager.stages;
    // A later stage starts from IR, which has no bytes to compare.
    if (ArrayBuffer.isView(source) && stage.modulePass === undefined && later.length === 0) {
      this.#cache = FunctionCache.open(module, options, {
        passes: stage.passes,
        ofModule: [this.#inputFeatures, this.#budget.leastPrice],
        ofFunction: (handle) => [this.#includes(handle), this.#profile?.countsOf(handle)],
      });
    }
  }

  work(claim: Claim): Outcome[] {
    const { stages } = this.#manager;
    for (const stage of stages.slice(0, -1)) this.#runEarly(this.#begin(stage));
    const run = this.#begin(stages[stages.length - 1]);
    this.#lastStage = run;
    const outcomes: Outcome[] = [];
    const sizes = this.#originalBodies.map((body) => (body?.kind === "encoded" ? body.bytes.length : 1));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    let passed = 0;
    for (const handle of this.#module.functions) {
      const isDue = this.#mustLower(handle) || this.#unsupported.has(handle) || run.mayChange(handle);
      if (handle.import === undefined && isDue && claim(handle.index, passed / total)) {
        outcomes.push(this.#optimize(run, handle, 0));
      }
      passed += sizes[handle.index] ?? 0;
    }
    return outcomes;
  }

  /** Takes the outcomes of all threads. */
  finish(first: readonly Outcome[]): OptimizeResult {
    const module = this.#module;
    const run = this.#lastStage;
    if (run === undefined) throw new InvariantError("finish needs this optimization to have done its own work");
    const all = first.slice();
    const settled = this.#budget.settle(first.toSorted(byIndex), (earlier, price) => {
      const outcome = this.#optimize(run, module.functions[earlier.functionIndex], price, earlier);
      all.push(outcome);
      return outcome;
    });
    const reusedCount = this.#cache?.keep(all) ?? 0;
    const outcomes = outlineAll(module, settled, this.#cache, {
      resultOf: ({ functionIndex, price }) => {
        const kept = this.#awaitingOutlining.get(functionIndex);
        if (kept?.price === price) return kept.result;
        const earlier = price === 0 ? undefined : first.find((each) => each.functionIndex === functionIndex);
        return run.optimize(module.functions[functionIndex], price, earlier) as Optimized;
      },
      outline: (result) => run.outline(result),
      lower: (result) => this.#lower(result, 0),
    }).sort(byIndex);
    this.#cache?.save();
    const written = outcomes.filter(({ lowered }) => lowered !== undefined);
    const lowered = new Map(written.map((each) => [module.functions[each.functionIndex], each.lowered as Lowered]));
    const copied = outcomes.flatMap(({ copy }) => copy ?? []);
    const copiedIndices = new Set<number | undefined>(copied.map(({ functionIndex }) => functionIndex));
    const remarks = [...this.#earlyRemarks, ...outcomes.map((outcome) => outcome.remarks)]
      .flat()
      .filter(({ kind, functionIndex }) => kind !== "applied" || !copiedIndices.has(functionIndex))
      .concat(copied.map((copy): Remark => ({ kind: "missed", pass: "driver", ...copy })))
      .concat(this.#profile?.remarks() ?? [])
      .sort(byIndex);
    for (const { functionIndex } of copied) this.#restore(module.functions[functionIndex]);

    const warnings = this.#profile?.warnings() ?? [];
    const hints = this.#options.branchHints ? this.#profile?.hintSection() : undefined;
    if (hints !== undefined) module.customSections.push(hints);
    const input = this.#input;
    const ranModulePass = this.#manager.stages.some(({ modulePass }) => modulePass !== undefined);
    const isUntouched = ArrayBuffer.isView(input) && lowered.size === 0 && !ranModulePass && hints === undefined;
    let maps: readonly OffsetMap[] | undefined;
    const keepMaps = (given: readonly OffsetMap[]): void => {
      maps = given;
    };
    const onOffsets = this.#debugInfo && keepMaps;
    const bytes = isUntouched
      ? input
      : this.#target.emit(module, lowered, { warn: (message) => warnings.push(message), onOffsets });
    if (!ArrayBuffer.isView(input) && this.#options.target === undefined) checkEncoding(bytes);
    const output = this.#debugInfo?.carry(bytes, maps) ?? { bytes, debugLosses: [] };
    const debugLosses = [...(this.#encoded?.debugLosses ?? []), ...output.debugLosses];
    return {
      ...output,
      debugLosses,
      remarks: remarks.map((remark) => this.#withSource(remark)),
      warnings: warnings.concat(debugLosses.map(({ message }) => message)),
      gainedFeatures: this.#gainedFeatures([...lowered.values()]),
      functionCount: module.functions.filter((handle) => handle.import === undefined).length,
      rewritten: written.map(({ functionIndex }) => functionIndex),
      copied: copied.map(({ offset: _, ...copy }) => copy),
      reusedCount,
    };
  }

  #withSource(remark: Remark): Remark {
    const { offset } = remark;
    const source = offset === undefined ? undefined : this.#debugInfo?.positionAt(offset);
    if (offset === undefined || source === undefined) return remark;
    // A front end's position is at no byte of any input.
    return { ...remark, offset: this.#module.origins.positionOf(offset) ? undefined : offset, source };
  }

  #gainedFeatures(bodies: readonly Lowered[]): string[] {
    if (this.#options.target !== undefined) return [];
    const used = new Set([
      ...declaredFeatures(this.#module),
      ...bodies.flatMap((body) => (body as LoweredBody).features),
    ]);
    return [...used].filter((feature) => !this.#inputFeatures.has(feature)).sort();
  }

  #begin(stage: Stage): StageRun {
    const { modulePass, passes } = stage;
    const isLast = stage === this.#manager.stages.at(-1);
    if (modulePass !== undefined) this.#earlyRemarks.push(this.#manager.runModule(modulePass));
    return new StageRun(
      this.#module,
      this.#manager,
      passes,
      this.#budget.leastPrice,
      this.#frames,
      isLast,
      this.#cache,
    );
  }

  /** A stage whose results are the bodies that the next one starts from. */
  #runEarly(run: StageRun): void {
    const module = this.#module;
    const spend = (result: Optimized): Optimized & Spending => ({
      ...result,
      functionIndex: result.fn.handle.index,
      growth: this.#estimateGrowth(result),
    });
    const first = module.functions.flatMap((handle) => {
      const result = run.mayChange(handle) ? run.optimize(handle, 0) : undefined;
      if (result?.changed === false) this.#earlyRemarks.push(result.remarks);
      return result?.changed ? spend(result) : [];
    });
    const results = this.#budget.settle(first, (earlier, price) =>
      spend(run.optimize(earlier.fn.handle, price, earlier) as Optimized),
    );
    for (const result of results) {
      this.#earlyRemarks.push(result.remarks);
      if (result.changed) module.setBody(result.fn.handle, result.fn);
    }
  }

  #optimize(run: StageRun, handle: FunctionHandle, price: number, first?: Outcome): Outcome {
    const optimize = (): Outcome => this.#optimizeAfresh(run, handle, price, first);
    return this.#cache?.obtain(handle, price, optimize) ?? optimize();
  }

  #optimizeAfresh(run: StageRun, handle: FunctionHandle, price: number, first?: Outcome): Outcome {
    const result = run.optimize(handle, price, first);
    if (result?.outlining !== undefined) this.#awaitingOutlining.set(handle.index, { price, result });
    if (result !== undefined) return this.#lower(result, price, run);
    const copy = this.#copy(handle, this.#unsupported.get(handle) as UnsupportedError);
    return { functionIndex: handle.index, price, growth: 0, grants: [], remarks: [], copy };
  }

  /** With `run`, a function that must be lowered can still do without the optional changes. */
  #lower(result: Optimized, price: number, run?: StageRun): Outcome {
    const { fn, remarks, grants, outlining } = result;
    const { handle } = fn;
    const kept: Outcome = { functionIndex: handle.index, price, growth: 0, grants: [], remarks };
    if (!result.changed && !this.#mustLower(handle)) return kept;
    try {
      const lowered = this.#target.lower(fn);
      const isComparable = this.#options.target === undefined && handle.body?.kind === "encoded";
      const growth = isComparable
        ? lowered.size + HINT_BYTES * (lowered as LoweredBody).hints.length - bodyBytes(handle)
        : this.#estimateGrowth(result);
      if (outlining === undefined) return { ...kept, lowered, grants, growth };
      return { ...kept, outlining: outlining.adds, grants, growth: growth + outlining.bytes };
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      if (run !== undefined && result.changed && !this.#mayCopy(handle))
        return this.#lower(run.withoutOptional(handle, error), Infinity);
      const copy = this.#copy(handle, error);
      // What came from the input unchanged fitted its encoding once, so it must again, though it may have grown.
      if (!result.changed && !this.#isReplaced(handle) && error.code !== "too-large")
        throw new InvariantError(`cannot write ${displayName(handle)}: ${error.message}`, { cause: error });
      return { ...kept, copy };
    }
  }

  /** For where there are no two sizes of the same kind to compare. */
  #estimateGrowth({ fn, changed }: Optimized): number {
    return changed ? estimateBytes(fn.blocks()) - estimateBytes(this.#module.read(fn.handle)?.blocks() ?? []) : 0;
  }

  #isReplaced(handle: FunctionHandle): boolean {
    return handle.body !== this.#originalBodies[handle.index];
  }

  #mustLower(handle: FunctionHandle): boolean {
    return (this.#options.rewriteAll && this.#includes(handle)) || this.#isReplaced(handle) || !this.#mayCopy(handle);
  }

  /** Whether the function's original bytes would be right in the output. */
  #mayCopy(handle: FunctionHandle): boolean {
    const original = this.#originalBodies[handle.index];
    if (original?.kind !== "encoded" || this.#options.target !== undefined) return false;
    return !(this.#convertsExceptions && original.usesExceptionEncoding);
  }

  #copy(handle: FunctionHandle, { code, message, offset }: UnsupportedError): Copy {
    if (!this.#mayCopy(handle)) {
      throw new InputError(
        `cannot write ${displayName(handle)}: ${message}`,
        offset === undefined ? undefined : { offset },
      );
    }
    return { functionIndex: handle.index, functionName: handle.name, code, message, offset };
  }

  /** A module pass may have replaced the body with IR that turned out to be inexpressible. */
  #restore(handle: FunctionHandle): void {
    const original = this.#originalBodies[handle.index];
    if (original !== undefined && original !== handle.body) this.#module.setBody(handle, original);
  }
}

/** A pass that has asked for a function's size has often made its last change. */
function loweringOnce(target: Target): Target {
  const lowered = defineAnalysis({ name: "lowered", dependsOn: "code", compute: (fn) => target.lower(fn) });
  return { ...target, lower: (fn) => fn.get(lowered) };
}

function byIndex(a: { readonly functionIndex?: number }, b: { readonly functionIndex?: number }): number {
  return (a.functionIndex ?? -1) - (b.functionIndex ?? -1);
}

function instanceOf(pass: Pass | (() => Pass)): Pass {
  return typeof pass === "function" ? pass() : pass;
}

/** A profile would put a hint on every biased branch that is rewritten, which a run for size cannot afford. */
function writesHints({ customSections }: Module, { passes, goal, profile, branchHints }: OptimizeOptions): boolean {
  if (profile === undefined || branchHints) return true;
  const goals = goal === undefined ? passes.map((pass) => instanceOf(pass).goal) : [goal];
  const isForSize = goals.length > 0 && goals.every((each) => each === "size");
  return !isForSize || customSections.some(({ name }) => name === HINT_SECTION);
}

/** IR as bytes, with the debug information that a run on those bytes goes on from. */
function encode(module: Module, options: DebugOptions): DebugOutput & { readonly companions: DebugOptions } {
  const { stripDebug, keepDebug, sourceMap, externalDebugInfo } = options;
  const plain = new ModuleOptimization(module, { passes: [], stripDebug, keepDebug, sourceMap, externalDebugInfo });
  const output = plain.finish(plain.work(() => true));
  const companions = {
    sourceMap: { content: output.sourceMap },
    externalDebugInfo: { content: output.externalDebugInfo },
  };
  return { ...output, companions };
}

function toModule(input: Uint8Array | Module): Module {
  if (ArrayBuffer.isView(input)) return readModule(input);
  if (!Array.isArray(input?.functions)) throw new InputError("optimize takes a Uint8Array or a Module");
  verifyModule(input);
  return input;
}

/** The verifier sees neither engines' limits, nor whether a supertype fits, nor GC code that is held as bytes. */
function checkEncoding(output: Uint8Array): void {
  try {
    readModule(output);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`once encoded, the module is invalid: ${error.reason}`, error.place);
  }
}
