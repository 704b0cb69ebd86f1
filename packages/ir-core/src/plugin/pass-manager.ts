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

/** How the host follows a run. */
export interface PipelineHooks {
  /** Called on fresh IR before any pass sees it. What it edits, weights from a profile say, is no change. */
  onLift?(fn: Func): void;
  /** Called for a function that keeps its body because it cannot be lifted. */
  onUnsupported?(handle: FunctionHandle, error: UnsupportedError): void;
  /** Called after each pass on each function, once the IR is verified. */
  onPass?(pass: Pass, fn: Func, changed: boolean): void;
  /** Chooses the functions that this run takes through its last passes, when several runs share a module. */
  claim?(handle: FunctionHandle): boolean;
  /** Takes each function after the last pass, in place of the default: a changed one becomes the module's body. */
  onDone?(fn: Func, changed: boolean): void;
}

export interface PipelineOptions extends PipelineHooks {
  /** In the order they run. A factory stands for its pass with the default options. */
  readonly passes: readonly (Pass | (() => Pass))[];
  /** Without it, each pass runs for its own goal. */
  readonly goal?: Goal;
  /** Needed by passes that ask for `encodedSize`. */
  readonly target?: Target;
}

/**
 * Runs passes over a module and returns their remarks. Functions go through one at a time, and a function's new body
 * stays hidden from the others until all are done, so the result does not depend on their order.
 */
export function runPasses(module: Module, options: PipelineOptions): Remark[] {
  const { goal } = options;
  if (goal !== undefined && goal !== "speed" && goal !== "size") {
    throw new InputError(`the goal must be "speed" or "size", not ${JSON.stringify(goal)}`);
  }
  const run = new PipelineRun(module, options);
  let waiting: Pass[] = [];
  for (const pass of options.passes.map(instantiate)) {
    // A module pass may change what callees do, so the passes after it must see all of its work.
    if (pass.runModule !== undefined || waiting[0]?.runModule !== undefined) {
      if (waiting.some(({ runFunction }) => runFunction !== undefined)) run.runFunctions(waiting);
      waiting = [];
    }
    if (pass.runModule !== undefined) run.runModule(pass);
    waiting.push(pass);
  }
  run.runFunctions(waiting, options);
  return run.remarks;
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

class PipelineRun {
  readonly remarks: Remark[] = [];
  /** Functions whose body an earlier stage replaced. */
  private readonly replaced = new Set<FunctionHandle>();
  private readonly unsupported = new Set<FunctionHandle>();

  constructor(
    private readonly module: Module,
    private readonly options: PipelineOptions,
  ) {}

  runFunctions(passes: readonly Pass[], { claim, onDone }: PipelineHooks = {}): void {
    const results: Func[] = [];
    for (const handle of this.module.functions) {
      const fn = claim?.(handle) === false ? undefined : this.lift(handle);
      if (fn === undefined) continue;
      const { revision } = fn;
      for (const pass of passes) if (pass.runFunction !== undefined) this.runOnFunction(pass, fn);
      if (onDone !== undefined) onDone(fn, fn.revision !== revision || this.replaced.has(handle));
      else if (fn.revision !== revision) results.push(fn);
    }
    this.install(results);
  }

  runModule(pass: Pass): void {
    const { module } = this;
    const bodies = module.functions.map((handle) => handle.body);
    const opened = new Map<FunctionHandle, { fn: Func; revision: number }>();
    const context: ModuleContext = {
      ...this.commonContext(pass, undefined),
      edit: (handle) => {
        const fn = opened.get(handle)?.fn ?? this.lift(handle);
        if (fn !== undefined && !opened.has(handle)) opened.set(handle, { fn, revision: fn.revision });
        return fn;
      },
    };
    blame(pass, undefined, () => pass.runModule?.(module, context));
    this.install([...opened.values()].filter(({ fn, revision }) => fn.revision !== revision).map(({ fn }) => fn));
    for (const handle of module.functions) {
      const { body } = handle;
      if (handle.import !== undefined || (body !== undefined && body === bodies[handle.index])) continue;
      blame(pass, handle, () => {
        if (body === undefined) throw new InvariantError("the function has no body");
        if (body.kind === "ir") tidyAndVerify(body);
      });
      this.replaced.add(handle);
      if (body?.kind === "ir") this.options.onPass?.(pass, body, true);
    }
    blame(pass, undefined, () => {
      const fault = moduleFault(module);
      if (fault !== undefined) throw new InvariantError(fault.reason);
    });
  }

  private install(functions: readonly Func[]): void {
    for (const fn of functions) {
      this.module.setBody(fn.handle, fn);
      this.replaced.add(fn.handle);
    }
  }

  private lift(handle: FunctionHandle): Func | undefined {
    if (handle.import !== undefined || this.unsupported.has(handle)) return undefined;
    let fn: Func;
    try {
      fn = this.module.lift(handle);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      this.unsupported.add(handle);
      this.options.onUnsupported?.(handle, error);
      return undefined;
    }
    if (!this.replaced.has(handle)) this.options.onLift?.(fn);
    return fn;
  }

  private runOnFunction(pass: Pass, fn: Func): void {
    const { revision } = fn;
    const moduleRevision = this.module.revision;
    blame(pass, fn.handle, () => {
      pass.runFunction?.(fn, this.functionContext(pass, fn));
      if (this.module.revision !== moduleRevision) {
        throw new InvariantError("runFunction changed the module, which only runModule may do");
      }
      if (fn.revision !== revision) tidyAndVerify(fn);
    });
    this.options.onPass?.(pass, fn, fn.revision !== revision);
  }

  private functionContext(pass: Pass, fn: Func): FunctionContext {
    const { remarks } = this;
    return {
      ...this.commonContext(pass, fn.handle),
      get: (analysis) => fn.get(analysis),
      attempt: (edit) => {
        const mark = remarks.length;
        if (fn.attempt(edit)) return true;
        for (const remark of remarks.splice(mark)) if (remark.kind !== "applied") remarks.push(remark);
        return false;
      },
      encodedSize: () => encodedSize(this.options.target, fn),
    };
  }

  private commonContext(pass: Pass, handle: FunctionHandle | undefined): Omit<ModuleContext, "edit"> {
    const reporter =
      (kind: Remark["kind"]) =>
      (place: RemarkPlace, reason: Reason | string): void => {
        const { code, message } = typeof reason === "string" ? { code: kind, message: reason } : reason;
        const where = { functionIndex: handle?.index, functionName: handle?.name, offset: place?.offset };
        this.remarks.push({ kind, pass: pass.name, code, message, ...where });
      };
    return {
      options: pass.options,
      goal: this.options.goal ?? pass.goal ?? "speed",
      assumptions: this.module.assumptions,
      applied: reporter("applied"),
      missed: reporter("missed"),
    };
  }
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

function blame(pass: Pass, handle: FunctionHandle | undefined, work: () => void): void {
  try {
    work();
  } catch (cause) {
    const subject = handle === undefined ? "the module" : displayName(handle);
    const message = `pass ${pass.name} failed on ${subject}: ${cause instanceof Error ? cause.message : cause}`;
    throw new PassError(pass.name, handle?.index, message, { cause });
  }
}
