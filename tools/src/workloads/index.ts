import { brotli } from "./brotli.js";
import { esbuild } from "./esbuild.js";
import { imageCodecs } from "./images.js";
import { sqlite } from "./sqlite.js";
import type { Workload } from "./workload.js";

export { runWorkload, type Workload } from "./workload.js";

/** One for each module of the five npm packages. */
export const workloads: readonly Workload[] = [sqlite, ...imageCodecs, brotli, esbuild];

export function workloadNamed(name: string): Workload {
  const workload = workloads.find((each) => each.name === name);
  if (workload === undefined) throw new Error(`there is no workload named ${name}`);
  return workload;
}
