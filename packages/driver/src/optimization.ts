import {
  displayName,
  type Func,
  type FunctionHandle,
  InputError,
  InvariantError,
  type Lowered,
  type Module,
  type Pass,
  PassError,
  type Remark,
  runPasses,
  type Target,
  UnsupportedError,
  verifyModule,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import type { CopiedFunction, OptimizeOptions, OptimizeResult } from "./options.js";
import { HINT_SECTION, MatchedProfile } from "./profile/apply.js";

/** The work that one thread did. It is plain data, to be handed to `finish` as it is. */
export interface Share {
  /** @internal */
  readonly lowered: Map<number, Lowered>;
  /** @internal */
  readonly copied: (CopiedFunction & { readonly offset: number | undefined })[];
  /** @internal */
  remarks: Remark[];
}

/**
 * Runs passes over a module. Throws `InputError` for bad input or options, and `PassError` for a fault in a pass. A
 * `Module` given here may be edited on the way; only the returned bytes are the result.
 */
export function optimize(input: Uint8Array | Module, options: OptimizeOptions): OptimizeResult {
  const optimization = new Optimization(input, options);
  return optimization.finish([optimization.work()]);
}

/**
 * `optimize` in two steps, for hosts with threads. Each thread makes its own from the same input and options and calls
 * `work` once; one of them then gives all the shares to `finish`. How the functions were divided never shows.
 */
export class Optimization {
  readonly #input: Uint8Array | Module;
  readonly #options: OptimizeOptions;
  readonly #module: Module;
  readonly #target: Target;
  readonly #originalBodies: readonly FunctionHandle["body"][];
  readonly #convertsExceptions: boolean;
  readonly #profile: MatchedProfile | undefined;
  #ranModulePass = false;

  constructor(input: Uint8Array | Module, options: OptimizeOptions) {
    if (!Array.isArray(options?.passes)) throw new InputError("optimize needs a list of passes, which may be empty");
    const { exceptions, keepDebug, trapsNeverHappen = false, fastMath = false, lastPageUnused = true } = options;
    const { profile, branchHints } = options;
    if (branchHints && profile === undefined) throw new InputError("writing branch hints needs a profile");
    // Counts belong to bytes, so IR from a front end goes through the bytes that were profiled.
    const isEncoded = profile === undefined || ArrayBuffer.isView(input);
    const module = toModule(isEncoded ? input : wasmTarget().emit(toModule(input)));
    this.#profile = profile === undefined ? undefined : new MatchedProfile(module, profile);
    module.assumptions = { trapsNeverHappen, fastMath, lastPageUnused };
    this.#input = input;
    this.#options = options;
    this.#module = module;
    this.#target = options.target ?? wasmTarget({ exceptions, keepDebug, hints: writesHints(module, options) });
    this.#originalBodies = module.functions.map(({ body }) => body);
    this.#convertsExceptions = exceptions !== undefined && exceptions !== (module.exceptionEncoding ?? exceptions);
  }

  /**
   * Optimizes and lowers the functions that `claim` accepts. It is asked in order of index, about those that need work,
   * and across all threads it must accept each once. `progress` is the share of the module's code before the function.
   */
  work(claim: (functionIndex: number, progress: number) => boolean = () => true): Share {
    const { goal, onPass } = this.#options;
    const passes = this.#options.passes.map(instanceOf);
    const share: Share = { lowered: new Map(), copied: [], remarks: [] };
    const claimed = new Set<number | undefined>([undefined]);
    const sizes = this.#originalBodies.map((body) => (body?.kind === "encoded" ? body.bytes.length : 1));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    let passed = 0;
    const remarks = runPasses(this.#module, {
      passes,
      goal,
      onPass,
      target: this.#target,
      claim: (handle) => {
        const mustLower = this.#options.rewriteAll || !this.#mayCopy(handle);
        const hasWork = mustLower || passes.some((pass) => this.#mayChange(pass, handle));
        if (hasWork && claim(handle.index, passed / total)) claimed.add(handle.index);
        passed += sizes[handle.index] ?? 0;
        return claimed.has(handle.index);
      },
      onLift: (fn) => this.#profile?.apply(fn),
      onUnsupported: (handle, error) => this.#copy(handle, error, share),
      onDone: (fn, changed) => {
        if (changed || this.#options.rewriteAll || !this.#mayCopy(fn.handle)) this.#lower(fn, changed, share);
      },
    });
    this.#ranModulePass = passes.some(({ runModule }) => runModule !== undefined);
    share.remarks = remarks.filter(({ functionIndex }) => claimed.has(functionIndex));
    return { ...share, copied: share.copied.filter(({ functionIndex }) => claimed.has(functionIndex)) };
  }

  /** Writes the module. This optimization's own share must be among the shares. */
  finish(shares: readonly Share[]): OptimizeResult {
    const module = this.#module;
    const byIndex = (a: { functionIndex?: number }, b: { functionIndex?: number }): number =>
      (a.functionIndex ?? -1) - (b.functionIndex ?? -1);
    const entries = shares.flatMap(({ lowered }) => [...lowered]).sort(([a], [b]) => a - b);
    const lowered = new Map(entries.map(([index, body]) => [module.functions[index], body]));
    const copied = shares.flatMap((share) => share.copied).sort(byIndex);
    const copiedIndices = new Set<number | undefined>(copied.map(({ functionIndex }) => functionIndex));
    const remarks = shares
      .flatMap((share, position) =>
        share.remarks.filter((remark) => position === 0 || remark.functionIndex !== undefined),
      )
      .filter(({ kind, functionIndex }) => kind !== "applied" || !copiedIndices.has(functionIndex))
      .concat(copied.map((copy): Remark => ({ kind: "missed", pass: "driver", ...copy })))
      .concat(this.#profile?.remarks() ?? [])
      .sort(byIndex);
    for (const { functionIndex } of copied) this.#restore(module.functions[functionIndex]);

    const warnings = this.#profile?.warnings() ?? [];
    const hints = this.#options.branchHints ? this.#profile?.hintSection() : undefined;
    if (hints !== undefined) module.customSections.push(hints);
    const input = this.#input;
    const isUntouched = ArrayBuffer.isView(input) && lowered.size === 0 && !this.#ranModulePass && hints === undefined;
    const bytes = isUntouched
      ? input
      : this.#target.emit(module, lowered, { warn: (message) => warnings.push(message) });
    if (!ArrayBuffer.isView(input) && this.#options.target === undefined) checkEncoding(bytes);
    return {
      bytes,
      remarks,
      warnings,
      functionCount: module.functions.filter((handle) => handle.import === undefined).length,
      rewritten: entries.map(([index]) => index),
      copied: copied.map(({ offset: _, ...copy }) => copy),
    };
  }

  #lower(fn: Func, changed: boolean, share: Share): void {
    const { handle } = fn;
    try {
      share.lowered.set(handle.index, this.#target.lower(fn));
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      this.#copy(handle, error, share);
      // What came from the input unchanged fitted its encoding once, so it must again, though it may have grown.
      if (!changed && error.code !== "too-large")
        throw new InvariantError(`cannot write ${displayName(handle)}: ${error.message}`, { cause: error });
    }
  }

  #mayChange(pass: Pass, handle: FunctionHandle): boolean {
    const { body } = handle;
    const outline = body?.kind === "encoded" ? body.outline : undefined;
    if (outline === undefined || pass.mayChange === undefined || pass.runModule !== undefined) return true;
    const goal = this.#options.goal ?? pass.goal ?? "speed";
    try {
      return pass.mayChange(outline, { options: pass.options, goal, hasProfile: this.#profile !== undefined });
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : cause;
      const message = `mayChange of pass ${pass.name} failed on ${displayName(handle)}: ${reason}`;
      throw new PassError(pass.name, handle.index, message, { cause });
    }
  }

  /** Whether the function's original bytes would be right in the output. */
  #mayCopy(handle: FunctionHandle): boolean {
    const original = this.#originalBodies[handle.index];
    if (original?.kind !== "encoded" || this.#options.target !== undefined) return false;
    return !(this.#convertsExceptions && original.usesExceptionEncoding);
  }

  #copy(handle: FunctionHandle, { code, message, offset }: UnsupportedError, share: Share): void {
    if (!this.#mayCopy(handle)) {
      throw new InputError(
        `cannot write ${displayName(handle)}: ${message}`,
        offset === undefined ? undefined : { offset },
      );
    }
    share.copied.push({ functionIndex: handle.index, functionName: handle.name, code, message, offset });
  }

  /** A module pass may have replaced the body with IR that turned out to be inexpressible. */
  #restore(handle: FunctionHandle): void {
    const original = this.#originalBodies[handle.index];
    if (original !== undefined && original !== handle.body) this.#module.setBody(handle, original);
  }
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
