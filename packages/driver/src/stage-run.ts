// Takes single functions through the passes of one stage, at a price for growth, and keeps recursive ones shallow.
import { bodyBytes, type CallGraph, callGraphOf, estimateBytes, Frame, frame, headroom } from "@reknit/analysis";
import {
  type Func,
  type FunctionHandle,
  type GrowthRequest,
  InvariantError,
  Module,
  type Pass,
  type PassManager,
  type Reason,
  type Remark,
  verifyFunction,
} from "@reknit/ir-core";
import type { FunctionCache } from "./cache/function-cache.js";
import { type Grant, type Run, standingRefusals } from "./growth.js";
import { outlineBulkyLoops } from "./recursion.js";

/** How often the worse half of a function's grants is given up for its frame's or its size's sake, before the rest go too. */
const MAX_HALVINGS = 3;
/** In bytes. A pass that fills a function's headroom leaves this much for those after it. */
const OVERDRAFT = 1500;
/** At most what it takes to declare these, and to name them by longer indices than a trial has. */
const BYTES = { function: 32, global: 28 };

const reasons = {
  outlined: {
    code: "outlined",
    message: "moved loops into a function of their own, so that recursion keeps its depth",
  },
  tooLarge: { code: "function-too-large", message: "left out changes that would make V8 compile the function worse" },
  pastLimit: { code: "growth-budget", message: "left out changes that would grow the module past --max-growth" },
  tooDeep: { code: "recursion-depth", message: "left out changes that would enlarge a frame that can recur" },
};

/** A number of functions and of globals. */
export interface Additions {
  readonly functions: number;
  readonly globals: number;
}

/** A function after the stage's passes. */
export interface Optimized {
  readonly fn: Func;
  readonly changed: boolean;
  readonly remarks: Remark[];
  readonly grants: readonly Grant[];
  /** If it needs `outline`: the frame to get back near, what that adds, and about how many bytes. */
  readonly outlining?: { readonly frame: Frame; readonly adds: Additions; readonly bytes: number };
}

export class StageRun {
  #calls: CallGraph | undefined;

  constructor(
    private readonly module: Module,
    private readonly manager: PassManager,
    private readonly passes: readonly Pass[],
    /** What a request that rests on counts must beat, at any price. */
    private readonly leastPrice: number,
    /** Each recursive function's frame as optional passes first found it. Stages share it, lest their growth compound. */
    private readonly frames: Map<FunctionHandle, Frame>,
    /** Only then may it outline: a later pass could add a call that leads back while values wait in globals. */
    private readonly isLastStage: boolean,
    private readonly cache: FunctionCache | undefined,
  ) {}

  mayChange(handle: FunctionHandle): boolean {
    return this.passes.some((pass) => this.manager.mayChange(pass, handle));
  }

  /**
   * The same price always gives the same, and an infinite one leaves out the optional passes. It leaves the module alone.
   * Any price but zero comes with the `first` run, at zero. Undefined if the function cannot be lifted.
   */
  optimize(handle: FunctionHandle, price: number, first?: Run): Optimized | undefined {
    const required = this.passes.filter(({ optional }) => !optional);
    const passes = price === Infinity ? required : this.passes;
    const mustFit = passes.some(({ optional }) => optional) && this.#asDriver(() => this.#callGraph.mayRecur(handle));
    let fn = this.#lift(handle);
    if (fn === undefined) return undefined;
    if (mustFit && !this.frames.has(handle)) this.frames.set(handle, Frame.ofInput(fn));
    const original = mustFit ? this.frames.get(handle) : undefined;
    let result = this.#run(passes, fn, price, first);
    if (passes.length < this.passes.length) result.remarks.push(remarkOn(fn, "missed", reasons.pastLimit));
    let limit: Reason | undefined;
    for (let halvings = 0; result.changed; halvings++) {
      const values = result.grants.map(({ value }) => value).sort((a, b) => a - b);
      const isLast = values.length === 0;
      const isTooLarge = !isLast && this.#outgrows(fn);
      if (!isTooLarge) {
        if (original === undefined || fn.get(frame).keepsDepthOf(original)) break;
        const outlining = this.isLastStage ? this.#tryOutlining(fn, original) : undefined;
        if (outlining !== undefined) {
          result = { ...result, outlining };
          break;
        }
      }
      const raised = halvings < MAX_HALVINGS && !isLast ? values[(values.length - 1) >> 1] : Infinity;
      fn = this.#lift(handle) as Func;
      result = this.#run(isLast ? required : passes, fn, raised, result);
      limit = isTooLarge ? reasons.tooLarge : reasons.tooDeep;
      if (isLast) break;
    }
    if (limit === undefined) return result;
    // The passes cannot tell why they were refused.
    const remarks = result.remarks.map((each) => (each.code === "growth-budget" ? { ...each, ...limit } : each));
    return { ...result, remarks: [...remarks, remarkOn(fn, "missed", limit)] };
  }

  /** For a function whose changes the target cannot express. */
  withoutOptional(handle: FunctionHandle, { code, message }: Reason): Optimized {
    const required = this.passes.filter(({ optional }) => !optional);
    const result = this.#run(required, this.#lift(handle) as Func, Infinity);
    result.remarks.push(remarkOn(result.fn, "missed", { code, message: `left out changes, since ${message}` }));
    return result;
  }

  /** For a result with `outlining`. Adds functions to the module. */
  outline({ outlining, ...result }: Optimized): { rest: Optimized; added: Func[] } {
    const { fn } = result;
    const handles = outlining && outlineBulkyLoops(fn, outlining.frame, this.#finalCallGraph, this.module);
    if (handles === undefined) throw new InvariantError("a frame that shrank in trial is still too large");
    const added = handles.map((handle) => this.module.read(handle) as Func);
    for (const each of [fn, ...added]) verifyFunction(each);
    return { rest: { ...result, remarks: [...result.remarks, remarkOn(fn, "applied", reasons.outlined)] }, added };
  }

  #lift(handle: FunctionHandle): Func | undefined {
    return this.#asDriver(() => this.manager.lift(handle));
  }

  #asDriver<Result>(read: () => Result): Result {
    return this.cache === undefined ? read() : this.cache.asDriver(read);
  }

  /** As the stage began. */
  get #callGraph(): CallGraph {
    this.#calls ??= callGraphOf(this.module);
    return this.#calls;
  }

  /** A pass that changes behaviour may add calls to any function, which the graph does not show. */
  get #finalCallGraph(): CallGraph | undefined {
    return this.passes.every(({ optional }) => optional) ? this.#callGraph : undefined;
  }

  #run(passes: readonly Pass[], fn: Func, price: number, earlier?: Run): Optimized {
    const { revision, handle, entryCount } = fn;
    let weight = entryCount === undefined ? undefined : 1;
    const grantOf = ({ bytes, gain, place }: GrowthRequest): Grant => {
      weight ??= this.#asDriver(() => this.#callGraph.weight(handle));
      return { bytes, value: (gain * weight) / bytes, offset: this.module.origins.pointOf(place?.offset) };
    };
    const least = Math.max(price, entryCount === undefined ? 0 : this.leastPrice);
    const grants = (request: GrowthRequest): boolean => grantOf(request).value > least;
    const refusals = earlier && standingRefusals(earlier, least);
    const { remarks, granted } = this.manager.runFunction(passes, fn, grants, refusals);
    return { fn, changed: fn.revision !== revision, remarks, grants: granted.map(grantOf) };
  }

  /** Whether the changes take the function past the size at which V8 compiles it worse. */
  #outgrows(fn: Func): boolean {
    const after = fn.get(headroom);
    if (after >= -OVERDRAFT && after < Infinity) return false;
    const before = (this.#lift(fn.handle) as Func).get(headroom);
    return before < Infinity && (after === Infinity || after < Math.min(0, before) - OVERDRAFT);
  }

  /** Undefined if the frame would still be too large. */
  #tryOutlining(fn: Func, frame: Frame): Optimized["outlining"] {
    const [scratch, before] = [new Module(), estimateBytes(fn.blocks())];
    let bytes: number | undefined;
    fn.attempt(() => {
      const added = outlineBulkyLoops(fn, frame, this.#finalCallGraph, scratch);
      const change = estimateBytes(fn.blocks()) - before + BYTES.global * scratch.globals.length;
      bytes = added?.reduce((sum, handle) => sum + BYTES.function + bodyBytes(handle), change);
      return false;
    });
    const adds = { functions: scratch.functions.length, globals: scratch.globals.length };
    return bytes === undefined ? undefined : { frame, adds, bytes };
  }
}

function remarkOn({ module, handle, entry }: Func, kind: Remark["kind"], reason: Reason): Remark {
  return {
    kind,
    pass: "driver",
    ...reason,
    functionIndex: handle.index,
    functionName: handle.name,
    offset: module.origins.pointOf(entry.offset),
  };
}
