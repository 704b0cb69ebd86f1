import {
  displayName,
  type Func,
  type FunctionContext,
  type Module,
  type Pass,
  printable,
  printFunction,
} from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { readableName } from "../report/names.js";
import type { Recorder } from "../report/recorder.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";

/** Feeds the report's recorder, and serves `--print-after`, `--time-passes` and `--bisect-limit` on standard error. */
export class Inspector {
  private readonly milliseconds = new Map<string, number>();
  private readonly started = performance.now();
  /** Each pass and function once, though the growth budget may have a function optimized again. */
  private readonly changes = new Set<string>();
  /** A number for each, since the core modules of a component have the same function indices. */
  private readonly modules = new Map<Module, number>();
  private lastChange: string | undefined;

  constructor(
    private readonly flags: OptFlags,
    private readonly options: ResolvedOptions,
    private readonly recorder: Recorder | undefined,
  ) {
    const names = options.passes.map(({ name }) => name);
    const unknown = flags.printAfter?.find((name) => name !== "all" && !names.includes(name));
    if (unknown !== undefined) {
      throw new Failure(
        2,
        `--print-after names "${printable(unknown)}", but this run's passes are: ${names.join(", ")}`,
      );
    }
  }

  /** Watching needs all the work on one thread. */
  get isActive(): boolean {
    const { printAfter, timePasses, bisectLimit } = this.flags;
    return (this.recorder ?? printAfter ?? timePasses ?? bisectLimit) !== undefined;
  }

  /** The options of the run, with each pass under watch. */
  watch(): ResolvedOptions {
    if (!this.isActive) return this.options;
    const passes = this.options.passes.map((pass): Pass => {
      const { runModule, runFunction } = pass;
      return {
        ...pass,
        runModule: runModule && ((module, context) => this.time(pass, () => runModule(module, context))),
        runFunction: runFunction && ((fn, context) => this.runFunction(pass, fn, context)),
      };
    });
    const onPass = (
      pass: Pass,
      fn: Func,
      changed: boolean,
      shown: readonly (() => string)[],
      coreModule?: number,
    ): void => {
      this.options.onPass?.(pass, fn, changed, shown, coreModule);
      this.recorder?.of(coreModule).record(passes.indexOf(pass), pass, fn, changed, shown);
      if (changed && this.flags.printAfter?.some((name) => name === "all" || name === pass.name)) {
        const notes = shown.flatMap((text) => text().split("\n")).map((line) => `; ${printable(line)}\n`);
        process.stderr.write(`; after ${pass.name}\n${notes.join("")}${printFunction(fn)}\n`);
      }
    };
    return { ...this.options, passes, onPass };
  }

  report(): void {
    const { timePasses, bisectLimit } = this.flags;
    if (timePasses) {
      const total = performance.now() - this.started;
      const rest = [...this.milliseconds.values()].reduce((left, taken) => left - taken, total);
      for (const [name, taken] of [...this.milliseconds, ["(read, lift, verify, lower, write)", rest] as const]) {
        const share = ((100 * taken) / total).toFixed(0);
        process.stderr.write(`${taken.toFixed(1).padStart(10)} ms ${share.padStart(3)}%  ${name}\n`);
      }
    }
    if (bisectLimit !== undefined) {
      const last = this.lastChange === undefined ? "" : `; the last is ${this.lastChange}`;
      process.stderr.write(`bisect: ${this.changes.size} of at most ${bisectLimit} changes made${last}\n`);
    }
  }

  private runFunction(pass: Pass, fn: Func, context: FunctionContext): void {
    if (!this.modules.has(fn.module)) this.modules.set(fn.module, this.modules.size);
    const change = `${this.options.passes.indexOf(pass)} ${this.modules.get(fn.module)} ${fn.handle.index}`;
    if (this.changes.size === this.flags.bisectLimit && !this.changes.has(change)) return;
    const { revision } = fn;
    const position = this.options.passes.indexOf(pass);
    const watched = this.recorder?.watch(position, pass, fn, context, this.options.goal) ?? context;
    this.time(pass, () => pass.runFunction?.(fn, watched));
    if (fn.revision === revision || this.changes.has(change)) return;
    this.changes.add(change);
    this.lastChange = `${pass.name} on ${readableName(displayName(fn.handle))}`;
  }

  private time({ name }: Pass, work: () => void): void {
    const start = performance.now();
    work();
    this.milliseconds.set(name, (this.milliseconds.get(name) ?? 0) + performance.now() - start);
  }
}
