// What the suites share for measuring published modules, which run on V8 through their own JavaScript.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { instrument, type Profile, readProfile } from "@reknit/driver";
import type { Session, Workload } from "../workloads/index.js";
import { inTemporaryFolder, runProgram } from "./compilers.js";
import { medianRatios, timeRounds } from "./timing.js";

/** Builds of one module, by name. The rest are set against `input`. */
export type Builds<Name extends string> = Readonly<Record<Name | "input", Uint8Array>>;

/** The name of a workload's `simdBuild` among its builds. Its output is not compared. */
export const MAKERS = "makers";

export async function measureEach<Result>(
  workloads: readonly Workload[],
  measure: (workload: Workload) => Result | Promise<Result>,
  progress: (step: string) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const workload of workloads) {
    progress(workload.name);
    results.push(await measure(workload));
  }
  return results;
}

/** The counts of an instrumented copy, run on the training input. */
export async function profileWorkload(workload: Workload): Promise<Profile> {
  const { bytes } = instrument(workload.original());
  const session = await workload.start(bytes, "training");
  try {
    await session.run();
    return readProfile(bytes, session.exports);
  } finally {
    await session.stop?.();
  }
}

/** Each build's time over the input's, as `medianRatios` gives it. Throws unless all give the same output. */
export async function timeWorkload<Name extends string>(
  workload: Workload,
  builds: Builds<Name>,
  rounds: number,
): Promise<Record<Name, number>> {
  const sessions = new Map<string, Session>();
  try {
    for (const [name, bytes] of Object.entries<Uint8Array>(builds))
      sessions.set(name, await ((name === MAKERS && workload.simdBuild) || workload).start(bytes, "timing"));
    const runs = Object.fromEntries([...sessions].map(([name, { run }]) => [name, run]));
    const expected = await runs.input();
    const checkOutputs = async (): Promise<void> => {
      for (const [name, run] of Object.entries(runs)) {
        if (Buffer.compare(await run(), expected) !== 0 && name !== MAKERS)
          throw new Error(`${workload.name} gives different output as ${name}`);
      }
    };
    // The first check also has V8 compile what will run.
    await checkOutputs();
    const times = await timeRounds(runs, rounds);
    await checkOutputs();
    return medianRatios<string>(times);
  } finally {
    for (const session of sessions.values()) await session.stop?.();
  }
}

/**
 * `timeWorkload` in a fresh process of that Node, with V8's optimizing compiler only. With two tiers, a time depends on
 * when code moves up.
 */
export function timeOnNode<Name extends string>(
  workload: Workload,
  builds: Builds<Name>,
  rounds: number,
  node = process.execPath,
): Record<Name, number> {
  const script = fileURLToPath(new URL("time-workload.js", import.meta.url));
  return inTemporaryFolder(builds, (folder) => {
    runProgram(node, ["--no-liftoff", script, workload.name, String(rounds), ...Object.keys(builds)], folder);
    return JSON.parse(readFileSync(join(folder, "ratios.json"), "utf8"));
  });
}

export interface NodeProgram {
  readonly path: string;
  readonly major: number;
}

export const thisNode: NodeProgram = { path: process.execPath, major: Number.parseInt(process.versions.node, 10) };

/** The Node that `NEWEST_NODE` names, or else the newest on `PATH`. Throws unless it is newer than this one. */
export function newestNode(env = process.env): NodeProgram {
  const onPath = (env.PATH ?? "").split(delimiter).map((folder) => join(folder, "node"));
  const [newest] = (env.NEWEST_NODE ? [env.NEWEST_NODE] : onPath.filter(existsSync))
    .map((path) => ({ path, major: Number.parseInt(runProgram(path, ["-p", "process.versions.node"]), 10) }))
    .filter(({ major }) => major > thisNode.major)
    .sort((a, b) => b.major - a.major);
  if (newest === undefined) {
    throw new Error(
      `this suite needs a Node newer than ${thisNode.major}: set NEWEST_NODE to one, or put it last on PATH`,
    );
  }
  return newest;
}
