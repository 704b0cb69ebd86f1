// A Go program whose exports are jobs, under wasmtime.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatOutcome, type Instance } from "@reknit/engines";
import { readModule } from "@reknit/source-wasm";
import { reknitProgram } from "../../../packages.js";
import { inTemporaryFolder, runProgram } from "../../compilers.js";
import type { Builds } from "../../published.js";
import { medianRatios, timeExports } from "../../timing.js";

/** Starts Go's runtime. */
const INITIALIZE = "_initialize";

function jobsOf(wasm: Uint8Array): string[] {
  const jobs = readModule(wasm).exports.filter(({ name, entity }) => entity.kind === "function" && name !== INITIALIZE);
  if (jobs.length === 0) throw new Error("the Go program has no //go:wasmexport function to time");
  return jobs.map(({ name }) => name);
}

/** The text of a profile of one call of each job. */
export function profileJobs(wasm: Uint8Array): string {
  const calls = [INITIALIZE, ...jobsOf(wasm)].flatMap((name) => ["--invoke", name]);
  return inTemporaryFolder({ "in.wasm": wasm }, (folder) => {
    runProgram(process.execPath, [reknitProgram, "profile", "in.wasm", ...calls, "-o", "out.profile"], folder);
    return readFileSync(join(folder, "out.profile"), "utf8");
  });
}

function initialize(instance: Instance): void {
  const outcome = instance.call(INITIALIZE);
  if (outcome.kind !== "returned") throw new Error(`${INITIALIZE} ${formatOutcome(outcome)}`);
}

/** For each job, each build's time over the input's. */
export async function timeJobs<Name extends string>(
  builds: Builds<Name>,
  rounds: number,
): Promise<[job: string, time: Record<Name, number>][]> {
  const jobs = jobsOf(builds.input);
  // The runtime keeps clock readings and random seeds in memory, so only results are compared.
  const runs = jobs.map((name, index) => ({
    name,
    rounds,
    compareMemory: false,
    setup: index === 0 ? initialize : undefined,
  }));
  const times = await timeExports(builds, runs, { wasi: {} });
  return jobs.map((job, index) => [job, medianRatios<Name>(times[index])]);
}
