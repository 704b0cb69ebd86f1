import { InputError, InvariantError, UnsupportedError } from "../errors.js";
import type { Func } from "../graph/function.js";
import { displayName, type FunctionHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import { verifyFunction } from "../verify/function.js";
import { moduleFault } from "../verify/module.js";
import {
  definePass,
  type FunctionContext,
  type Goal,
  type GrowthRequest,
  type ModuleContext,
  type Pass,
  type Reason,
  type Remark,
  type RemarkPlace,
} from "./pass.js";
import type { Target } from "./target.js";

/** A pass threw, or left invalid IR. The original error is its `cause`. */
export class PassError extends Error {
  override readonly name: string = "PassError";

  constructor(
    readonly pass: string,
    /** Absent if the fault was in `runModule`. */
    readonly functionIndex: number | undefined,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface PipelineOptions {
  /** In the order they run. A factory stands for its pass with the default options. */
  readonly passes: readonly (Pass | (() => Pass))[];
  /** Without it, each pass runs for its own goal. */
  readonly goal?: Goal;
  /** Needed by passes that ask for `encodedSize`. */
  readonly target?: Target;
  /** Whether passes may change a function. The default is all. */
  includes?(handle: FunctionHandle): boolean;
  /** Called for a function that keeps its body because it cannot be lifted. */
  onUnsupported?(handle: FunctionHandle, error: UnsupportedError): void;
  /** Called after each pass on each function, once the IR is verified. `shown` is what the pass offered to `show`. */
  onPass?(pass: Pass, fn: Func, changed: boolean, shown: readonly (() => string)[]): void;
}

/** Passes that each function goes through in a row. All of them see the callees that the stage began with. */
export interface Stage {
  /** Its `runModule` comes first. */
  readonly modulePass: Pass | undefined;
  readonly passes: readonly Pass[];
}

/**
 * Runs passes over a module and returns their remarks. Functions go through one at a time, and a function's new body
 * stays hidden from the others until all are done, so the result does not depend on their order. Code may grow freely.
 */
export function runPasses(module: Module, options: PipelineOptions): Remark[] {
  const manager = new PassManager(module, options);
  return manager.stages.flatMap(({ modulePass, passes }) => {
    const remarks = modulePass === undefined ? [] : [manager.runModule(modulePass)];
    const changed: Func[] = [];
    for (const handle of module.functions) {
      const fn = manager.lift(handle);
      if (fn === undefined) continue;
      const { revision } = fn;
      remarks.push(manager.runFunction(passes, fn).remarks);
      if (fn.revision !== revision) changed.push(fn);
    }
    for (const fn of changed) module.setBody(fn.handle, fn);
    return remarks.flat();
  });
}

/** The steps of `runPasses`, for a host that schedules functions itself. It verifies each change and blames faults. */
export class PassManager {
  /** There is at least one. */
  readonly stages: readonly Stage[];
  readonly #module: Module;
  readonly #options: PipelineOptions;
  readonly #unsupported = new Set<FunctionHandle>();

  constructor(module: Module, options: PipelineOptions) {
    const { goal } = options;
    if (goal !== undefined && goal !== "speed" && goal !== "size") {
      throw new InputError(`the goal must be "speed" or "size", not ${JSON.stringify(goal)}`);
    }
    module.forgetFacts();
    this.#module = module;
    this.#options = options;
    this.stages = stagesOf(options.passes.map(instantiate));
  }

  /** Fresh IR, unless the function is an import or cannot be lifted. */
  lift(handle: FunctionHandle): Func | undefined {
    if (handle.import !== undefined || this.#unsupported.has(handle)) return undefined;
    try {
      return this.#module.lift(handle);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      this.#unsupported.add(handle);
      this.#options.onUnsupported?.(handle, error);
      return undefined;
    }
  }

  /** False if the pass would surely leave the function alone, which then need not be lifted. */
  mayChange(pass: Pass, handle: FunctionHandle): boolean {
    const { body } = handle;
    if (body === undefined || !this.#applies(pass, handle, body.entryCount)) return false;
    const outline = body.kind === "encoded" ? body.outline : undefined;
    if (outline === undefined || pass.mayChange === undefined) return true;
    const hasProfile = this.#module.profileTotal !== undefined;
    const run = { options: pass.options, goal: this.#goalOf(pass), hasProfile };
    return blame(pass, handle, () => Boolean(pass.mayChange?.(outline, run)), "mayChange of pass");
  }

  /** Runs a pass's `runModule`, and makes what it edited the module's bodies. */
  runModule(pass: Pass): Remark[] {
    const module = this.#module;
    const remarks: Remark[] = [];
    const bodies = module.functions.map((handle) => handle.body);
    const opened = new Map<FunctionHandle, { fn: Func; revision: number }>();
    const context: ModuleContext = {
      ...this.#commonContext(pass, undefined, remarks),
      edit: (handle) => {
        if (this.#options.includes?.(handle) === false) return undefined;
        const fn = opened.get(handle)?.fn ?? this.lift(handle);
        if (fn !== undefined && !opened.has(handle)) opened.set(handle, { fn, revision: fn.revision });
        return fn;
      },
    };
    blame(pass, undefined, () => pass.runModule?.(module, context));
    module.forgetFacts();
    for (const { fn, revision } of opened.values()) if (fn.revision !== revision) module.setBody(fn.handle, fn);
    for (const handle of module.functions) {
      const { body } = handle;
      if (handle.import !== undefined || (body !== undefined && body === bodies[handle.index])) continue;
      blame(pass, handle, () => {
        if (body === undefined) throw new InvariantError("the function has no body");
        if (body.kind === "ir") tidyAndVerify(body);
      });
      if (body?.kind === "ir") this.#options.onPass?.(pass, body, true, []);
    }
    blame(pass, undefined, () => {
      const fault = moduleFault(module);
      if (fault !== undefined) throw new InvariantError(fault.reason);
    });
    return remarks;
  }

  /**
   * Runs each pass's `runFunction`. `grants` answers their requests, and the result has those that stand. `refusals` are
   * the remarks of an earlier run that still hold.
   */
  runFunction(
    passes: readonly Pass[],
    fn: Func,
    grants: (request: GrowthRequest) => boolean = () => true,
    refusals: readonly Remark[] = [],
  ): { remarks: Remark[]; granted: GrowthRequest[] } {
    const remarks: Remark[] = [];
    const granted: GrowthRequest[] = [];
    const shown: { pass: Pass; text: () => string }[] = [];
    const refused = new Map(refusals.toReversed().map((remark) => [`${remark.offset} ${remark.pass}`, remark]));
    const contextFor = (pass: Pass, followers: readonly Pass[] = []): FunctionContext => ({
      get: (analysis) => fn.get(analysis),
      requestGrowth: (request) => {
        if (request.bytes <= 0) return true;
        return grants(request) && granted.push(request) > 0;
      },
      mayGrow: (request) => request.bytes <= 0 || grants(request),
      earlierRefusal: (place) => refused.get(`${this.#module.origins.pointOf(place?.offset)} ${pass.name}`),
      attempt: (edit) => {
        const [remarkCount, grantCount] = [remarks.length, granted.length];
        if (fn.attempt(edit)) return true;
        for (const remark of remarks.splice(remarkCount)) if (remark.kind !== "applied") remarks.push(remark);
        granted.length = grantCount;
        return false;
      },
      encodedSize: () => encodedSize(this.#options.target, fn),
      show: (text) => this.#options.onPass && shown.push({ pass, text }),
      followers: followers.map((each) => ({
        pass: each,
        context: contextFor(each),
        run: (work) => blame(each, fn.handle, work),
      })),
      // Last, since V8 adds each property that follows a spread the slow way.
      ...this.#commonContext(pass, fn.handle, remarks),
    });
    for (const group of groupsOf(passes.filter((pass) => this.#applies(pass, fn.handle, fn.entryCount)))) {
      const [{ revision }, earlier] = [fn, remarks.length];
      this.#runOnFunction(group[0], fn, contextFor(group[0], group.slice(1)));
      for (const pass of this.#options.onPass ? group : []) {
        const isAuthor =
          group.length === 1 ||
          remarks.slice(earlier).some((each) => each.kind === "applied" && each.pass === pass.name);
        const texts = shown.flatMap((each) => (each.pass === pass ? [each.text] : []));
        this.#options.onPass?.(pass, fn, isAuthor && fn.revision !== revision, texts);
      }
    }
    return { remarks, granted };
  }

  #applies(pass: Pass, handle: FunctionHandle, entryCount: number | undefined): boolean {
    const isForSpeed = pass.goal !== "size" && this.#goalOf(pass) === "speed";
    return !(pass.optional && isForSpeed && entryCount === 0) && this.#options.includes?.(handle) !== false;
  }

  #goalOf(pass: Pass): Goal {
    return this.#options.goal ?? pass.goal ?? "speed";
  }

  #runOnFunction(pass: Pass, fn: Func, context: FunctionContext): void {
    const { revision } = fn;
    const moduleRevision = this.#module.revision;
    blame(pass, fn.handle, () => {
      pass.runFunction?.(fn, context);
      if (this.#module.revision !== moduleRevision) {
        throw new InvariantError("runFunction changed the module, which only runModule may do");
      }
      if (fn.revision !== revision) tidyAndVerify(fn);
    });
  }

  #commonContext(pass: Pass, handle: FunctionHandle | undefined, remarks: Remark[]): Omit<ModuleContext, "edit"> {
    const reporter =
      (kind: Remark["kind"]) =>
      (place: RemarkPlace, reason: Reason | string): void => {
        const { code, message } = typeof reason === "string" ? { code: kind, message: reason } : reason;
        const where = {
          functionIndex: handle?.index,
          functionName: handle?.name,
          offset: this.#module.origins.pointOf(place?.offset),
        };
        remarks.push({ kind, pass: pass.name, code, message, ...where });
      };
    return {
      options: pass.options,
      goal: this.#goalOf(pass),
      assumptions: this.#module.assumptions,
      applied: reporter("applied"),
      missed: reporter("missed"),
    };
  }
}

function instantiate(entry: Pass | (() => Pass), position: number): Pass {
  const pass = typeof entry === "function" ? entry() : entry;
  if (pass?.kind !== "pass") throw new InputError(`passes[${position}] is not a pass; make one with definePass`);
  if (pass.origin !== definePass) {
    throw new InputError(
      `pass ${pass.name} uses a second copy of @reknit/ir-core. Make it a peer dependency of the plugin, run the ` +
        "Reknit that is installed beside the plugin, and check with `npm ls @reknit/ir-core` that one copy is left",
    );
  }
  return pass;
}

/**
 * A module pass may change what callees do, so the passes after it must see all of its work. So may a function pass that
 * is not optional, whose work an optimization after it would lose by inlining a callee's old body.
 */
function stagesOf(passes: readonly Pass[]): Stage[] {
  const stages: { modulePass: Pass | undefined; passes: Pass[] }[] = [];
  for (const pass of passes) {
    const last = stages.at(-1);
    const mustWait = last?.modulePass?.runFunction || (pass.optional && last?.passes.some(({ optional }) => !optional));
    if (pass.runModule !== undefined) stages.push({ modulePass: pass, passes: pass.runFunction ? [pass] : [] });
    else if (last === undefined || mustWait) stages.push({ modulePass: undefined, passes: [pass] });
    else last.passes.push(pass);
  }
  return stages.length > 0 ? stages : [{ modulePass: undefined, passes: [] }];
}

function groupsOf(passes: readonly Pass[]): Pass[][] {
  const groups: Pass[][] = [];
  for (const pass of passes) {
    const last = groups.at(-1);
    if (pass.group !== undefined && last?.[0].group === pass.group) last.push(pass);
    else groups.push([pass]);
  }
  return groups;
}

/** A pass may leave unreachable blocks behind, but never finds any. */
function tidyAndVerify(fn: Func): void {
  fn.removeUnreachableBlocks();
  verifyFunction(fn);
}

function encodedSize(target: Target | undefined, fn: Func): number {
  if (target === undefined) throw new InvariantError("encodedSize needs a target, and this run has none");
  try {
    return target.lower(fn).size;
  } catch (error) {
    if (error instanceof UnsupportedError) return Infinity;
    throw error;
  }
}

function blame<Result>(pass: Pass, handle: FunctionHandle | undefined, work: () => Result, what = "pass"): Result {
  try {
    return work();
  } catch (cause) {
    // Another pass of its group has been blamed already.
    if (cause instanceof PassError && pass.group !== undefined) throw cause;
    const subject = handle === undefined ? "the module" : displayName(handle);
    const message = `${what} ${pass.name} failed on ${subject}: ${cause instanceof Error ? cause.message : cause}`;
    throw new PassError(pass.name, handle?.index, message, { cause });
  }
}
