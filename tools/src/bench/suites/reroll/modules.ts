import { optimize } from "@reknit/driver";
import reroll from "@reknit/pass-loop-reroll";
import { type Workload, workloadNamed } from "../../../workloads/index.js";
import { wasmOpt } from "../../compilers.js";
import { change, codeSize, geometricMean, table } from "../../figures.js";
import { FEATURE_FLAGS, measureEach, profileWorkload, timeWorkload } from "../../published.js";
import { compressedSize } from "./sizes.js";

const NAMES = ["jpeg encoder", "webp encoder", "brotli-wasm"];
const TOOLS = ["Reknit", "Reknit with a profile", "wasm-opt -Oz"];
const ROUNDS = 11;

/** For each tool: its code, its compressed file and its run time, each over the input's. */
async function measure(workload: Workload): Promise<number[][]> {
  const input = workload.original();
  const { output, profile } = await profileWorkload(workload);
  const modules = [
    input,
    optimize(input, { passes: [reroll] }).bytes,
    optimize(input, { passes: [reroll], profile }).bytes,
    wasmOpt(input, ["-Oz", ...FEATURE_FLAGS]),
  ];
  const best = await timeWorkload(workload, modules, output, ROUNDS);
  const [base, ...others] = modules.map((module, index) => [codeSize(module), compressedSize(module), best[index]]);
  return others.map((figures) => figures.map((figure, column) => figure / base[column]));
}

export async function moduleTable(progress: (step: string) => void): Promise<string> {
  const results = await measureEach(NAMES.map(workloadNamed), measure, progress);
  const meansOf = (tool: number): string[] =>
    [0, 1, 2].map((column) => `**${change(geometricMean(results.map((result) => result[tool][column])))}**`);
  return table(
    ["Module", "Tool", "Code", "File after brotli", "Run time"],
    [
      ...NAMES.flatMap((name, at) => TOOLS.map((tool, index) => [name, tool, ...results[at][index].map(change)])),
      ...TOOLS.map((tool, index) => ["**Geometric mean**", tool, ...meansOf(index)]),
    ],
  );
}
