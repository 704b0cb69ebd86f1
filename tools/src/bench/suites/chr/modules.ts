import { setFlagsFromString } from "node:v8";
import { instrument, optimize, type Profile, readProfile } from "@reknit/driver";
import chr from "@reknit/pass-chr";
import { type Workload, workloads } from "../../../workloads/index.js";
import { wasmOpt } from "../../compilers.js";
import { change, codeSize, table } from "../../figures.js";
import { bestTimes } from "../../timing.js";

const ROUNDS = 41;
export const FEATURES = ["bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];

/** The SQLite and JPEG modules. */
const profiledWorkloads = workloads.filter(({ name }) => /sql|jpeg/i.test(name));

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

async function measure(workload: Workload): Promise<(string | number)[]> {
  const input = workload.original();
  const { output, profile } = await profileWorkload(workload);
  const { bytes, remarks } = optimize(input, { passes: [chr], profile });
  const peer = wasmOpt(input, ["-O3", ...FEATURES.map((feature) => `--enable-${feature}`)]);
  const runs = [];
  for (const module of [input, bytes, peer]) {
    const { run } = await workload.start(module);
    if (Buffer.compare(await run(), output) !== 0) throw new Error(`${workload.name} gives different output`);
    runs.push(run);
  }
  const best = await bestTimes({ input: runs[0], reknit: runs[1], peer: runs[2] }, ROUNDS);
  const size = (module: Uint8Array): string => change(codeSize(module) / codeSize(input));
  const changes = remarks.filter(({ kind }) => kind === "applied").length;
  const [ours, theirs] = [best.reknit, best.peer].map((time) => change(time / best.input));
  return [workload.name, codeSize(input), changes, size(bytes), ours, size(peer), theirs];
}

export async function moduleTable(progress: (step: string) => void): Promise<string> {
  // With two tiers, the time would depend on when each function happened to move up.
  setFlagsFromString("--no-liftoff");
  try {
    const rows = [];
    for (const workload of profiledWorkloads) {
      progress(workload.name);
      rows.push(await measure(workload));
    }
    return table(["Module", "Code bytes", "Changes", "Size", "Run time", "wasm-opt -O3 size", "Its run time"], rows);
  } finally {
    setFlagsFromString("--liftoff");
  }
}
