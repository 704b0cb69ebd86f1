// The differential check. The interpreter's run of the original is the reference for every other run.
import { optimize } from "@reknit/driver";
import type { CompiledModule, Engine, Outcome } from "@reknit/engines";
import {
  InputError,
  type Instruction,
  type Module,
  type Pass,
  PassError,
  type PassFactory,
  parseModule,
  printModule,
  type Remark,
  runPasses,
  UnsupportedError,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import type { Case, CheckName } from "../case/case.js";
import type { DrawnCase } from "../case/draw.js";
import { BranchCounts } from "../case/profile.js";
import { firstMismatch, GENEROSITY, type Mismatch } from "./compare.js";
import { BRANCH_COST, CASE_COST, costOfPasses } from "./cost.js";
import { type Engines, MAX_CALL_DEPTH } from "./engines.js";
import { countExactCalls } from "./exactness.js";
import { describeError, type Fault, type Stage } from "./fault.js";
import { checkHook, hookOf, type Plugins } from "./hooks.js";
import { isCutShort, type Observation, observe } from "./observe.js";
import { countOperators, Reach } from "./reach.js";
import { checkThreads } from "./threads.js";
import { canonicalizeNans, passesTypedReferences, suitsV8 } from "./v8.js";

/** The fuel for a call that the original did not finish. It only has to show that the result does not end early. */
const PROBE_FUEL = 10_000;
/** If the original makes no more calls than this, only an endless recursion takes a result to the interpreter's limit. */
const FEW_CALLS = MAX_CALL_DEPTH / 4;

const BACK_END = "target-wasm";
const DRIVER = "driver";
const LIFTER = "source-wasm";

/** What checks need, and keep from case to case. */
export interface Bench {
  readonly engines: Engines;
  readonly passes: ReadonlyMap<string, PassFactory>;
  /** Told of each step before it starts, with whom to blame if it never ends. */
  onStage?(stage: Stage, culprit: string): void;
}

export interface Verdict {
  readonly reach: Reach;
  readonly remarks: readonly Remark[];
  /** How the original's calls ended, as far as they were compared. */
  readonly outcomes: readonly Outcome[];
  /** Whether the original failed to start. The one outcome is then of that. */
  readonly failedToStart: boolean;
  /** Stands for the time that the case takes, but is the same on every run and with any checks. */
  readonly cost: number;
  readonly fault?: Fault;
  /** Whether the fault is only that the original ran out of fuel, which more fuel may cure. */
  readonly wantsFuel?: boolean;
}

export interface CheckHooks {
  /** Sees the case before the original runs, and again with its profile, as the passes get it. */
  onReady?(ready: Case): void;
  /** Called when the passes are done. */
  onResult?(): void;
}

/** Checks a case, which changes its module. */
export function check(bench: Bench, drawn: DrawnCase, hooks: CheckHooks = {}): Verdict {
  return new Check(bench, drawn).run(hooks);
}

/** A module with every function as the lifter gives it. */
function liftAll(bytes: Uint8Array): Module {
  const module = readModule(bytes);
  for (const handle of module.functions) if (handle.body) module.setBody(handle, module.lift(handle));
  return module;
}

class Check {
  readonly #reach = new Reach();
  readonly #changedBy = new Set<string>();
  readonly #binaries = new Map<string, Uint8Array | undefined>();
  readonly #passes: readonly Pass[];
  /** As the case was written. It is a fault for the lifter or a pass to bring them in. */
  readonly #hadTypedReferences: boolean;
  #case: DrawnCase;
  /** As text, if a check needs it once the passes have changed it. */
  #original = "";
  #reference: Observation[] = [];
  #isShallow = false;
  #remarks: readonly Remark[] = [];
  #cost = CASE_COST;
  #stage: Stage = "original";
  #culprit = "interpreter";

  constructor(
    private readonly bench: Bench,
    drawn: DrawnCase,
  ) {
    this.#case = drawn;
    this.#hadTypedReferences = drawn.checks.includes("v8") && passesTypedReferences(drawn.module);
    this.#passes = this.#makePasses();
  }

  #makePasses(): Pass[] {
    return this.#case.pipeline.map(({ name, options }) => {
      const factory = this.bench.passes.get(name);
      if (factory === undefined) throw new InputError(`the case needs the pass ${name}; add it with --plugin`);
      return factory(options);
    });
  }

  run(hooks: CheckHooks): Verdict {
    const result = this.#findFault(hooks);
    const outcomes = this.#reference.map(({ outcome }) => outcome);
    const failedToStart = this.#reference.some(({ isOfStart }) => isOfStart);
    return { ...result, reach: this.#reach, remarks: this.#remarks, outcomes, failedToStart, cost: this.#cost };
  }

  #findFault({ onReady, onResult }: CheckHooks): Pick<Verdict, "fault" | "wantsFuel"> {
    let isReady = false;
    this.bench.engines.branches = 0;
    try {
      if (this.#case.isLifted) this.#lift();
      onReady?.(this.#case);
      this.#runOriginal();
      isReady = true;
      onReady?.(this.#case);
      const { checks, module } = this.#case;
      if (checks.includes("threads") || checks.includes("driver")) this.#original = printModule(module);
      this.#runPasses();
      onResult?.();
      let mismatch = this.#changedBy.size > 0 ? this.#interpretResult() : undefined;
      this.#cost += BRANCH_COST * this.bench.engines.branches;
      for (const name of checks.toSorted((a, b) => Number(a === "v8") - Number(b === "v8"))) {
        if (name === "threads") mismatch ??= this.#checkThreads();
        else mismatch ??= name === "driver" ? this.#checkDriver() : this.#checkBinary(name);
      }
      if (mismatch === undefined) return {};
      const message = `call ${mismatch.call + 1} ${mismatch.message}`;
      return { fault: this.#fault("mismatch", message), wantsFuel: mismatch.isOnlyFuel };
    } catch (error) {
      // A call that does not fit the module is the fault of whoever wrote the case.
      if (!isReady && error instanceof Error && "stage" in error && error.stage === "use") throw error;
      if (error instanceof PassError) this.#culprit = error.pass;
      return { fault: this.#fault("error", describeError(error)) };
    } finally {
      this.bench.engines.observer = undefined;
    }
  }

  #fault(kind: Fault["kind"], message: string): Fault {
    return { kind, stage: this.#stage, culprit: this.#culprit, message };
  }

  #enter(stage: Stage, culprit: string): void {
    [this.#stage, this.#culprit] = [stage, culprit];
    this.bench.onStage?.(stage, culprit);
  }

  #lift(): void {
    try {
      this.#case = { ...this.#case, module: liftAll(wasmTarget().emit(this.#case.module)) };
      this.#reach.mark("features", "lifted");
    } catch {
      // The same fault, in a case that can be stored.
      this.#case = { ...this.#case, pipeline: [], checks: ["relift"] };
    }
  }

  #runOriginal(): void {
    const { engines } = this.bench;
    const { module, fill, fuel, training, assume } = this.#case;
    this.#enter("original", "interpreter");
    if (assume?.trapsNeverHappen) this.#dropTrappingCalls();
    const { calls } = this.#case;
    const counts = training === undefined ? undefined : new BranchCounts();
    engines.observer = counts;
    engines.calls = 0;
    const fuelFor = (position: number): number => {
      if (counts) counts.weight = position === 0 ? (training as number) : 1;
      return fuel;
    };
    this.#reference = observe(engines.interpreter, engines.interpreter.compileIr(module), { calls, fill, fuelFor });
    engines.observer = undefined;
    this.#isShallow = engines.calls <= FEW_CALLS;
    counts?.applyTo(module);
    const firstTrap = this.#reference.findIndex(({ outcome }) => outcome.kind === "trapped" || isCutShort(outcome));
    if (assume?.trapsNeverHappen && firstTrap >= 0) this.#reference.length = firstTrap;
    if (assume?.fastMath) {
      this.#reference.splice(countExactCalls(engines, this.#case));
      if (this.#reference.length > 0) this.#reach.mark("features", "fast-math");
    }
    this.#reach.mark("engines", "interpreter");
    this.#reach.markFeatures(module);
    for (const { outcome } of this.#reference) {
      this.#reach.mark("endings", outcome.kind === "trapped" ? outcome.trap : outcome.kind);
    }
  }

  /** Nothing after such a call could be compared. */
  #dropTrappingCalls(): void {
    const { interpreter } = this.bench.engines;
    const { module, calls, fill, fuel } = this.#case;
    const runs = observe(interpreter, interpreter.compileIr(module), { calls, fill, fuelFor: () => fuel });
    const kept = calls.filter((_, at) => runs[at]?.outcome.kind !== "trapped");
    if (kept.length > 0) this.#case = { ...this.#case, calls: kept };
  }

  #runPasses(): void {
    const { module, goal, assume, simd, pipeline } = this.#case;
    if (pipeline.length === 0) return;
    module.assumptions = { ...module.assumptions, ...assume };
    module.allow(simd ? ["simd128"] : []);
    const announced = (pass: Pass): Pass => ({
      ...pass,
      runFunction:
        pass.runFunction &&
        ((fn, context) => {
          this.#enter("passes", pass.name);
          pass.runFunction?.(fn, context);
        }),
    });
    this.#enter("passes", pipeline[0].name);
    const { revision } = module;
    const before = countOperators(module);
    this.#remarks = runPasses(module, {
      passes: this.#passes.map(announced),
      goal,
      target: wasmTarget(),
      onPass: (pass, _fn, changed) => changed && this.#changedBy.add(pass.name),
    });
    if (module.revision !== revision && this.#changedBy.size === 0) {
      for (const pass of this.#passes) if (pass.runModule) this.#changedBy.add(pass.name);
    }
    for (const name of this.#changedBy) this.#reach.mark("fired", name);
    const after = countOperators(module);
    this.#cost = costOfPasses(this.#passes, before, after);
    if (this.#changedBy.size === 1) this.#reach.markEdits([...this.#changedBy][0], before, after);
    for (const { kind, pass, code } of this.#remarks) this.#reach.mark(kind, pass, code);
  }

  #interpretResult(): Mismatch | undefined {
    const { engines } = this.bench;
    const [author, ...others] = this.#changedBy;
    this.#enter("interpreter", [author, ...others].join(" or "));
    const ways = new Set<number>();
    engines.observer = {
      branch: (instruction, taken) =>
        instruction.isGuard && (taken === 1 || isLastTest(instruction)) && ways.add(taken),
    };
    const mismatch = this.#compare(engines.interpreter, engines.interpreter.compileIr(this.#case.module));
    engines.observer = undefined;
    if (others.length === 0)
      for (const way of ways) this.#reach.mark("guards", author, way === 0 ? "fast" : "fallback");
    return mismatch;
  }

  #checkThreads(): Mismatch | undefined {
    if (this.#changedBy.size === 0 || this.#restrictsCalls() || !this.#case.module.memories[0]?.shared)
      return undefined;
    this.#enter("threads", [...this.#changedBy].join(" or "));
    this.#reach.mark("features", "threads");
    return checkThreads(this.bench.engines.interpreter, [this.#original, printModule(this.#case.module)], this.#case);
  }

  #checkDriver(): Mismatch | undefined {
    const { interpreter } = this.bench.engines;
    const { goal, simd, assume } = this.#case;
    if (this.#changedBy.size === 0) return undefined;
    this.#enter("driver", DRIVER);
    const original = parseModule(this.#original);
    const input = wasmTarget().emit(original);
    const optimized = ({ before = [], after = [] }: Plugins): CompiledModule => {
      const passes = [...before, ...this.#makePasses(), ...after];
      const { bytes, remarks } = optimize(input, { passes, goal, simd, ...assume });
      this.#reach.mark("features", "driver");
      if (remarks.some(({ code }) => code === "outlined")) this.#reach.mark("features", "outlined");
      return interpreter.compile(bytes);
    };
    const hook = this.#restrictsCalls() ? undefined : hookOf(original);
    if (hook === undefined) return this.#compare(interpreter, optimized({}));
    return checkHook(interpreter, hook.name, original, optimized, this.#case);
  }

  /** Whether what is assumed holds only of the runs that have been made. */
  #restrictsCalls(): boolean {
    const { trapsNeverHappen = false, fastMath = false } = this.#case.assume ?? {};
    return trapsNeverHappen || fastMath;
  }

  #checkBinary(name: CheckName): Mismatch | undefined {
    this.#enter(name, BACK_END);
    if (name === "relift") {
      const mismatch = this.#relift(this.#binary("exnref"));
      return mismatch ?? (this.#case.module.tags.length > 0 ? this.#relift(this.#binary("legacy")) : undefined);
    }
    if (name === "v8") {
      if (this.#hadTypedReferences || !suitsV8(this.#case.module)) return undefined;
      if (canonicalizeNans(this.#case.module)) this.#binaries.clear();
    }
    const bytes = this.#binary(name === "v8" ? "legacy" : "exnref");
    if (bytes === undefined) return undefined;
    const engine = this.bench.engines.others[name];
    if (engine === undefined) throw new Error(`${name} is not loaded`);
    const mismatch = this.#compare(engine, engine.compile(bytes));
    this.#reach.mark("engines", engine.name);
    if (name === "v8" && this.#reach.has("features", "handlers")) this.#reach.mark("features", "legacy-handlers");
    // If the interpreter finds the same bytes right, it disagrees with the engine about what an operator does.
    if (mismatch) this.#culprit = this.#relift(bytes) ? BACK_END : `the interpreter or ${engine.name}`;
    return mismatch;
  }

  #relift(bytes: Uint8Array | undefined): Mismatch | undefined {
    if (bytes === undefined) return undefined;
    const { interpreter } = this.bench.engines;
    if (this.#stage === "relift") this.#enter("relift", `${BACK_END} or ${LIFTER}`);
    this.#reach.mark("features", "relifted");
    return this.#compare(interpreter, interpreter.compileIr(liftAll(bytes)));
  }

  /** Undefined for code that the legacy encoding of exceptions cannot express. */
  #binary(exceptions: "legacy" | "exnref"): Uint8Array | undefined {
    if (!this.#binaries.has(exceptions)) {
      try {
        this.#binaries.set(exceptions, wasmTarget({ exceptions }).emit(this.#case.module));
      } catch (error) {
        if (exceptions === "exnref" || !(error instanceof UnsupportedError)) throw error;
        this.#reach.mark("features", "beyond-legacy");
        this.#binaries.set(exceptions, undefined);
      }
    }
    return this.#binaries.get(exceptions);
  }

  #compare(engine: Engine, compiled: CompiledModule): Mismatch | undefined {
    const isV8 = engine.name === "v8";
    const isEndless = (position: number): boolean => isCutShort(this.#reference[position].outcome);
    const calls = this.#case.calls.slice(0, this.#reference.length).filter((_, at) => !(isV8 && isEndless(at)));
    const fuelFor = (position: number): number | undefined =>
      isV8 ? undefined : isEndless(position) ? PROBE_FUEL : this.#case.fuel * GENEROSITY;
    const actual = observe(engine, compiled, { calls, fill: this.#case.fill, fuelFor });
    const mayOverflow = !this.#isShallow || engine.name !== "interpreter";
    return firstMismatch(this.#reference, actual, { coarseTraps: isV8, mayOverflow });
  }
}

/** A guard may be several tests with one fallback, written in order. Only past the last does the fast version run. */
function isLastTest({ edges: [, failure], block }: Instruction): boolean {
  return failure.target.incoming.every(
    (edge) => !edge.instruction.isGuard || edge.index === 0 || edge.block.id <= block.id,
  );
}
