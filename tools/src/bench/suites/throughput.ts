import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../packages.js";
import { assemble, op } from "../../shapes/assemble.js";
import { workloadNamed } from "../../workloads/index.js";
import { FEATURE_FLAGS, npmProgram, runProgram } from "../compilers.js";
import { geometricMean, table, times } from "../figures.js";
import { costOfProcesses, type ProcessCost, rewriteCommand } from "../processes.js";
import type { Suite } from "../suite.js";

const MODULES = ["sql.js", "webp encoder", "brotli-wasm", "esbuild-wasm"];
const peerArguments = ["in.wasm", "-o", "out.wasm", "-O2", ...FEATURE_FLAGS];
const reknit = rewriteCommand("-O");

const seconds = (value: number): string => `${value.toFixed(2)} s`;
const megabytes = (value: number): string => `${Math.round(value).toLocaleString("en-US")} MB`;

function besideNative(progress: (message: string) => void): string {
  const measured = MODULES.map((name) => {
    progress(name);
    const input = workloadNamed(name).original();
    const rounds = input.length > 5e6 ? 1 : 5;
    return { name, input, ...costOfProcesses(input, { reknit, native: ["wasm-opt", ...peerArguments] }, rounds) };
  });
  const ratios = measured.map((row) => row.reknit.seconds / row.native.seconds);
  return table(
    ["Module", "Bytes", "Reknit", "wasm-opt", "Time", "Reknit's memory", "wasm-opt's memory"],
    [
      ...measured.map((row, index) => [
        row.name,
        row.input.length,
        ...[row.reknit.seconds, row.native.seconds].map(seconds),
        times(ratios[index]),
        ...[row.reknit.peakMegabytes, row.native.peakMegabytes].map(megabytes),
      ]),
      ["**Geometric mean**", "", "", "", `**${times(geometricMean(ratios))}**`, "", ""],
    ],
  );
}

function besideNpm(): string {
  const npm = [...npmProgram("binaryen/bin/wasm-opt"), ...peerArguments];
  const cost = costOfProcesses(workloadNamed(MODULES[0]).original(), { reknit, npm }, 3);
  const ratio = times(cost.reknit.seconds / cost.npm.seconds);
  return `On ${MODULES[0]} it takes **${ratio}** the time of npm's wasm-opt (${seconds(cost.npm.seconds)}).`;
}

function startUp(): string {
  const sum = assemble([{ locals: 1, code: [op.get(0), op.constant(1), op.add] }]);
  const nest = readFileSync(join(repositoryRoot, "examples/columns/columns.wasm"));
  const [tiny, columns] = [sum, nest].map((input) =>
    costOfProcesses(input, { reknit, idle: [process.execPath, "-e", ""] }, 20),
  );
  const milliseconds = ({ seconds }: ProcessCost): string => `${Math.round(seconds * 1000)} ms`;
  return `A module of one tiny function takes **${milliseconds(tiny.reknit)}**, and \`examples/columns\`, whose nest is
interchanged, ${milliseconds(columns.reknit)}. Node alone takes ${milliseconds(tiny.idle)} to start.`;
}

export default {
  title: "The time that optimizing takes",
  async run(progress) {
    const version = runProgram("wasm-opt", ["--version"]).trim();
    return `\`reknit opt -O --rewrite-all\` beside native \`wasm-opt -O2\` (${version}), each as a whole process with the
threads that it chooses. Times are by the clock, the best of 5 (of one for esbuild), and memory is the peak resident size.
Without \`--rewrite-all\` Reknit is faster, since it then lowers only what changed.

${besideNative(progress)}

${besideNpm()}
${startUp()}`;
  },
} satisfies Suite;
