// What the suites share for measuring published modules, which run on V8 through their own JavaScript.
import { setFlagsFromString } from "node:v8";
import { instrument, type Profile, readProfile } from "@reknit/driver";
import type { Workload } from "../workloads/index.js";
import { bestTimes } from "./timing.js";

/** What wasm-opt must be told in order to read them. */
export const FEATURE_FLAGS = ["bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"].map(
  (feature) => `--enable-${feature}`,
);

/** Measures each workload with V8's optimizing compiler only. With two tiers, a time depends on when code moves up. */
export async function measureEach<Result>(
  workloads: readonly Workload[],
  measure: (workload: Workload) => Promise<Result>,
  progress: (step: string) => void,
): Promise<Result[]> {
  setFlagsFromString("--no-liftoff");
  try {
    const results: Result[] = [];
    for (const workload of workloads) {
      progress(workload.name);
      results.push(await measure(workload));
    }
    return results;
  } finally {
    setFlagsFromString("--liftoff");
  }
}

/** Runs the work on an instrumented copy, and returns its output and its counts. */
export async function profileWorkload(workload: Workload): Promise<{ output: Uint8Array; profile: Profile }> {
  const { bytes } = instrument(workload.original());
  const session = await workload.start(bytes);
  try {
    return { output: await session.run(), profile: readProfile(bytes, session.exports) };
  } finally {
    await session.stop?.();
  }
}

/** The best time of the work on each module. Throws unless each gives `output`. */
export async function timeWorkload(
  workload: Workload,
  modules: readonly Uint8Array[],
  output: Uint8Array,
  rounds: number,
): Promise<number[]> {
  const runs: Record<string, () => unknown> = {};
  for (const [index, module] of modules.entries()) {
    const { run } = await workload.start(module);
    if (Buffer.compare(await run(), output) !== 0) throw new Error(`${workload.name} gives different output`);
    runs[index] = run;
  }
  return Object.values(await bestTimes(runs, rounds));
}
