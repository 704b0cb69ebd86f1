import { optimize } from "@reknit/driver";
import chr from "@reknit/pass-chr";
import { type Workload, workloadNamed } from "../../../workloads/index.js";
import { FEATURE_FLAGS, wasmOpt } from "../../compilers.js";
import { change, codeSize, table } from "../../figures.js";
import { measureEach, profileWorkload, timeOnNode } from "../../published.js";

const NAMES = ["sql.js", "jpeg encoder", "jpeg decoder"];
const ROUNDS = 41;

async function measure(workload: Workload): Promise<(string | number)[]> {
  const input = workload.original();
  const profile = await profileWorkload(workload);
  const { bytes, remarks } = optimize(input, { passes: [chr], profile });
  const peer = wasmOpt(input, ["-O3", ...FEATURE_FLAGS]);
  const time = timeOnNode(workload, { input, bytes, peer }, ROUNDS);
  const size = (module: Uint8Array): string => change(codeSize(module) / codeSize(input));
  const changes = remarks.filter(({ kind }) => kind === "applied").length;
  return [workload.name, codeSize(input), changes, size(bytes), change(time.bytes), size(peer), change(time.peer)];
}

export async function moduleTable(progress: (step: string) => void): Promise<string> {
  const rows = await measureEach(NAMES.map(workloadNamed), measure, progress);
  return table(["Module", "Code bytes", "Changes", "Size", "Run time", "wasm-opt -O3 size", "Its run time"], rows);
}
