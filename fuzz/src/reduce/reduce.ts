// Shrinks a failing case by editing its IR, for as long as it fails in the same way.
import { parseModule, printModule } from "@reknit/ir-core";
import type { StoredCase } from "../case/case.js";
import type { Bench } from "../check/check.js";
import { type Failing, faultOf } from "../check/examine.js";
import { type Fault, signatureOf } from "../check/fault.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import { nameEntities, removableDeclarations, splitDeclarations } from "./declarations.js";
import { type EditKind, editKinds, isConstant, sweep } from "./edits.js";

export interface ReduceOptions {
  /** Asked before each attempt. */
  shouldStop(): boolean;
  onProgress?(best: Failing): void;
}

/** A module's instructions, constants aside: the text form writes those as operands. */
export function countInstructions(rir: string): number {
  return bodiesOf(parseModule(rir)).flatMap((fn) => instructionsOf(fn).filter((it) => !isConstant(it))).length;
}

export function reduce(bench: Bench, failing: Failing, options: ReduceOptions): Failing {
  return new Reducer(bench, failing, options).run();
}

/** Lines count before characters, so that a number may replace a shorter name. */
function weightOf(rir: string): number {
  return (rir.match(/^ {2}(?!\S+ = \w+\.const )/gm)?.length ?? 0) * 1000 + rir.length;
}

class Reducer {
  readonly #signature: string;
  readonly #rejected = new Set<string>();

  constructor(
    private readonly bench: Bench,
    private best: Failing,
    private readonly options: ReduceOptions,
  ) {
    this.#signature = signatureOf(best.fault);
  }

  run(): Failing {
    const module = parseModule(this.best.case.rir);
    nameEntities(module);
    this.#try({ rir: printModule(module) });
    for (let before: Failing | undefined; before !== this.best && !this.options.shouldStop(); ) {
      before = this.best;
      this.#rejected.clear();
      this.#simplifySettings();
      for (const [position, kind] of editKinds.entries()) {
        this.#applyEdits(kind);
        // Every later attempt parses what is left, so a large module loses its dead weight first.
        if (position === 0) this.#dropDeclarations();
      }
      this.#dropDeclarations();
      this.#dropCalls();
    }
    return this.best;
  }

  #simplifySettings(): void {
    for (const key of ["goal", "assume", "simd", "fill"] as const)
      if (this.best.case[key]) this.#try({ [key]: undefined });
    for (let step = 0; step < this.best.case.pipeline.length; step++) {
      for (const dropped of Object.keys(this.best.case.pipeline[step].options)) {
        const { pipeline } = this.best.case;
        const options = Object.fromEntries(Object.entries(pipeline[step].options).filter(([key]) => key !== dropped));
        this.#try({ pipeline: pipeline.with(step, { ...pipeline[step], options }) });
      }
    }
    // Each call is another chance for an edit to still fail, so they stay until the end, unless they are slow.
    if (this.best.case.rir.length > 20_000) this.#dropCalls();
  }

  #dropCalls(): void {
    this.#inRuns(
      () => this.best.case.calls.length,
      (start, length) => this.#try({ calls: this.best.case.calls.toSpliced(start, length) }),
    );
  }

  #dropDeclarations(): void {
    const pieces = (): string[] => splitDeclarations(this.best.case.rir);
    this.#inRuns(
      () => removableDeclarations(pieces()).length,
      (start, length) => {
        const all = pieces();
        const dropped = new Set(removableDeclarations(all).slice(start, start + length));
        return this.#tryText(() => printModule(parseModule(all.filter((_, at) => !dropped.has(at)).join(""))));
      },
    );
  }

  #applyEdits(kind: EditKind): void {
    this.#inRuns(
      () => kind(parseModule(this.best.case.rir)).length,
      (start, length) =>
        this.#tryText(() => {
          const module = parseModule(this.best.case.rir);
          for (const edit of kind(module).slice(start, start + length)) edit();
          for (const fn of bodiesOf(module)) sweep(fn);
          return printModule(module);
        }),
    );
  }

  /** Tries to remove long runs of things, then ever shorter ones. */
  #inRuns(count: () => number, tryRun: (start: number, length: number) => boolean): void {
    if (this.options.shouldStop()) return;
    let total = count();
    for (
      let length = total > 16 ? total : Math.min(total, 1);
      length > 0;
      length = length > 8 ? length >> 1 : Number(length > 1)
    ) {
      for (let start = 0; start < total && !this.options.shouldStop(); ) {
        if (tryRun(start, length)) total = count();
        else start += length;
      }
    }
  }

  #tryText(make: () => string): boolean {
    let rir: string;
    try {
      rir = make();
    } catch {
      // The edit does not apply here.
      return false;
    }
    if (weightOf(rir) >= weightOf(this.best.case.rir) || this.#rejected.has(rir)) return false;
    if (this.#try({ rir })) return true;
    if (rir.length < 20_000) this.#rejected.add(rir);
    return false;
  }

  #try(change: Partial<StoredCase>): boolean {
    if (this.options.shouldStop()) return false;
    const candidate = { ...this.best.case, ...change };
    let fault: Fault | undefined;
    try {
      fault = faultOf(this.bench, candidate);
    } catch {
      // It is no longer a valid case: its IR does not verify, or a call has lost its function.
      return false;
    }
    // A pipeline that could not be cut down to one pass keeps the culprit that was found for it.
    if (fault?.culprit.split(" or ").includes(this.best.fault.culprit) && fault.stage === "interpreter") {
      fault = { ...fault, culprit: this.best.fault.culprit };
    }
    if (fault === undefined || signatureOf(fault) !== this.#signature) return false;
    this.best = { case: candidate, fault };
    this.options.onProgress?.(this.best);
    return true;
  }
}
