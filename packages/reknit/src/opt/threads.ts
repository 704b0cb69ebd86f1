// Every thread walks the functions in order and takes those that no other has taken yet. The main thread starts at
// once, so a worker that is slow to start costs little.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Optimization, type OptimizeOptions, type OptimizeResult, type Share } from "@reknit/driver";
import { inFile } from "../failure.js";
import { type Input, moduleOf } from "../files/read-input.js";
import type { OptFlags } from "./flags.js";

/** A worker loads and warms up all the code again, which less input than this does not repay. */
const BYTES_PER_THREAD = 1_000_000;
const MAX_THREADS = 8;

export interface WorkerTask {
  readonly input: Input;
  readonly flags: OptFlags;
  /** One cell, shared by all threads: the index of the next function that nobody has taken. */
  readonly nextFunction: Int32Array;
}

export function startOptimization(input: Input, options: OptimizeOptions): Optimization {
  const source = input.format === "wasm" ? input.bytes : moduleOf(input);
  return inFile(input.path, () => new Optimization(source, options));
}

export function claimFrom(nextFunction: Int32Array): (index: number) => boolean {
  return (index) => {
    for (let next = Atomics.load(nextFunction, 0); next <= index; next = Atomics.load(nextFunction, 0)) {
      if (Atomics.compareExchange(nextFunction, 0, next, index + 1) === next) return true;
    }
    return false;
  };
}

export async function optimizeOnThreads(
  input: Input,
  flags: OptFlags,
  options: OptimizeOptions,
): Promise<OptimizeResult> {
  const size = input.format === "wasm" ? input.bytes.length : 0;
  const threads = flags.threads ?? Math.min(availableParallelism(), MAX_THREADS, Math.ceil(size / BYTES_PER_THREAD));
  const task: WorkerTask = { input, flags, nextFunction: new Int32Array(new SharedArrayBuffer(4)) };
  const workers = Array.from(
    { length: threads - 1 },
    () => new Worker(new URL("./worker.js", import.meta.url), { workerData: task }),
  );
  const pending = workers.map(shareOf);
  try {
    const optimization = startOptimization(input, options);
    const own = inFile(input.path, () => optimization.work(claimFrom(task.nextFunction)));
    const shares = await Promise.all(pending);
    if (shares.every((share) => share !== undefined))
      return inFile(input.path, () => optimization.finish([own, ...shares]));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  // The work is deterministic, so doing it again here raises the worker's error with its class and cause intact.
  return optimizeOnThreads(input, { ...flags, threads: 1 }, options);
}

/** Undefined if the worker failed. */
function shareOf(worker: Worker): Promise<Share | undefined> {
  return new Promise((resolve) => {
    worker.once("message", resolve);
    for (const event of ["error", "messageerror", "exit"]) worker.once(event, () => resolve(undefined));
  });
}
