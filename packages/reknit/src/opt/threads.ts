// Every thread walks the functions in order and takes those that no other has taken yet. The main thread starts at
// once, and workers can join it at any time.
import { Optimization, type OptimizeOptions, type OptimizeResult, type Share } from "@reknit/driver";
import { inFile } from "../failure.js";
import { type Input, moduleOf } from "../files/read-input.js";
import { StatusLine } from "../status-line.js";
import { exitIfOrphaned } from "../supervise.js";
import type { Entries } from "./entries.js";
import type { OptFlags } from "./flags.js";
import { Pace } from "./pace.js";
import { sizesOf } from "./sizes.js";

/** A worker loads, validates and warms up for itself, which only this much work repays. */
const MILLISECONDS_PER_THREAD = 4000;
/** Input of this size is known to be that much work, before any of it is done. */
const BYTES_PER_THREAD = 3_000_000;
const MAX_THREADS = 8;
/** The IR of a large function would otherwise be copied by several collections before it dies. */
const YOUNG_GENERATION_MIB = 144;

export interface WorkerTask {
  readonly input: Input;
  readonly flags: OptFlags;
  /** Whether a file beside the input has debug information. Only the main thread needs what is in it. */
  readonly hasCompanion: boolean;
  readonly cache: Entries["place"] | undefined;
  /** One cell, shared by all threads: the index of the next function that nobody has taken. */
  readonly nextFunction: Int32Array;
}

export function startOptimization(input: Input, options: OptimizeOptions): Optimization {
  const source = input.format === "wasm" ? input.bytes : moduleOf(input);
  return inFile(input.path, () => new Optimization(source, options));
}

export function claim({ nextFunction }: WorkerTask, index: number): boolean {
  for (let next = Atomics.load(nextFunction, 0); next <= index; next = Atomics.load(nextFunction, 0)) {
    if (Atomics.compareExchange(nextFunction, 0, next, index + 1) === next) return true;
  }
  return false;
}

export async function optimizeOnThreads(
  input: Input,
  flags: OptFlags,
  options: OptimizeOptions,
  entries?: Entries,
): Promise<OptimizeResult> {
  // Debug sections are no work for the passes.
  const size = input.format === "wasm" ? inFile(input.path, () => sizesOf(input.bytes).rest) : input.text.length;
  const hasCompanion = (options.sourceMap?.content ?? options.externalDebugInfo?.content) !== undefined;
  const nextFunction = new Int32Array(new SharedArrayBuffer(4));
  const crew = new Crew({ input, flags, hasCompanion, cache: entries?.place, nextFunction });
  const status = flags.quiet || flags.printAfter !== undefined ? undefined : new StatusLine();
  const pace = new Pace();
  try {
    crew.growTo(flags.threads ?? affordable(size / BYTES_PER_THREAD));
    const optimization = startOptimization(input, { ...options, cache: entries });
    const own = inFile(input.path, () =>
      optimization.work((index, share) => {
        exitIfOrphaned();
        const left = pace.millisecondsLeft(share);
        if (left !== undefined) {
          status?.show(() => `optimizing: ${Math.floor(share * 100)}%`);
          if (flags.threads === undefined) crew.growTo(affordable(left / MILLISECONDS_PER_THREAD));
        }
        return claim(crew.task, index);
      }),
    );
    const shares = await Promise.all(crew.shares);
    if (shares.every((share) => share !== undefined)) {
      return inFile(input.path, () => optimization.finish([own, ...shares]));
    }
  } finally {
    status?.clear();
    await crew.dismiss();
  }
  // The work is deterministic, so doing it again here raises the worker's error with its class and cause intact.
  return optimizeOnThreads(input, { ...flags, threads: 1 }, options, entries);
}

let coreCount: number | undefined;

function affordable(threads: number): number {
  if (threads <= 1) return 1;
  coreCount ??= process.getBuiltinModule("node:os").availableParallelism();
  return Math.min(Math.ceil(threads), coreCount, MAX_THREADS);
}

/** The workers of one run. Node's modules are loaded on demand, since most runs have none. */
class Crew {
  /** A worker that fails gives undefined. */
  readonly shares: Promise<Share | undefined>[] = [];
  private readonly workers: import("node:worker_threads").Worker[] = [];

  constructor(readonly task: WorkerTask) {}

  /** The main thread counts as one. */
  growTo(threads: number): void {
    while (this.workers.length + 1 < threads) {
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      const worker = new Worker(new URL("./worker.js", import.meta.url), {
        workerData: this.task,
        resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MIB },
      });
      this.workers.push(worker);
      this.shares.push(
        new Promise((resolve) => {
          worker.once("message", resolve);
          for (const event of ["error", "messageerror", "exit"]) worker.once(event, () => resolve(undefined));
        }),
      );
    }
  }

  async dismiss(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
