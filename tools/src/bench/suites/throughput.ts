import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reknitProgram, repositoryRoot } from "../../packages.js";
import { assemble, op } from "../../shapes/assemble.js";
import { workloadNamed } from "../../workloads/index.js";
import { packageUrl } from "../../workloads/workload.js";
import { FEATURE_FLAGS, npmProgram, runProgram } from "../compilers.js";
import { type CostColumn, costTable, times } from "../figures.js";
import { costOfProcesses, type ProcessCost, rewriteCommand } from "../processes.js";
import type { Suite } from "../suite.js";

/** From 0.2 to 3 MB, in C, C++ and Rust. */
const MODULES = ["Lua", "webp encoder", "Draco", "sql.js", "brotli-wasm", "Photon", "resvg"];
const LARGE = "@swc/wasm";

const peerArguments = (level: string): string[] => ["in.wasm", "-o", "out.wasm", level, ...FEATURE_FLAGS];
const ours = (...words: string[]): string[] => [process.execPath, reknitProgram, ...words, "in.wasm", "-o", "out.wasm"];
const reknit = rewriteCommand("-O");
const commands = {
  speed: reknit,
  size: ours("opt", "-Os"),
  instrument: ours("instrument"),
  O2: ["wasm-opt", ...peerArguments("-O2")],
  Oz: ["wasm-opt", ...peerArguments("-Oz")],
};

type Command = keyof typeof commands;
type Row = Record<Command, ProcessCost> & { readonly name: string; readonly bytes: number };

const seconds = (value: number): string => `${value.toFixed(2)} s`;
const megabytes = (value: number): string => `${Math.round(value).toLocaleString("en-US")} MB`;

function besideNative(progress: (message: string) => void): string {
  const rows = MODULES.map((name): Row => {
    progress(name);
    const input = workloadNamed(name).original();
    return { name, bytes: input.length, ...costOfProcesses(input, commands, input.length > 1e6 ? 1 : 3) };
  });
  const against = (heading: string, own: Command, peer: Command): CostColumn<Row> => ({
    heading,
    cost: (row) => row[own].seconds / row[peer].seconds,
    show: times,
  });
  return costTable(
    rows,
    {
      Module: ({ name }) => name,
      Bytes: ({ bytes }) => bytes,
      "wasm-opt `-O2`": ({ O2 }) => seconds(O2.seconds),
      "wasm-opt `-Oz`": ({ Oz }) => seconds(Oz.seconds),
    },
    [
      against("`-O --rewrite-all` against `-O2`", "speed", "O2"),
      against("`-Os` against `-Oz`", "size", "Oz"),
      against("`instrument` against `-O2`", "instrument", "O2"),
      {
        heading: "Memory, `-O --rewrite-all` against `-O2`",
        cost: ({ speed, O2 }) => speed.peakMegabytes / O2.peakMegabytes,
        show: times,
      },
    ],
  );
}

function onLarge(progress: (message: string) => void): string {
  progress(LARGE);
  const input = readFileSync(packageUrl(`${LARGE}/wasm_bg.wasm`));
  const { size } = costOfProcesses(input, { size: commands.size }, 1);
  return `\`-Os\` on the Rust module of \`${LARGE}\` (${(input.length / 1e6).toFixed(1)} MB) takes **${seconds(size.seconds)}** by the clock and ${seconds(size.cpuSeconds)} of the
processor, within **${megabytes(size.peakMegabytes)}**.`;
}

function besideNpm(): string {
  const npm = [...npmProgram("binaryen/bin/wasm-opt"), ...peerArguments("-O2")];
  const cost = costOfProcesses(workloadNamed("sql.js").original(), { reknit, npm }, 3);
  const ratio = times(cost.reknit.seconds / cost.npm.seconds);
  return `On sql.js, \`-O --rewrite-all\` takes **${ratio}** the time of npm's wasm-opt (${seconds(cost.npm.seconds)}).`;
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
    return `Reknit's time over that of native wasm-opt (${version}), each as a whole process with the threads that it
chooses. Times are by the clock, the best of 3 (of one above 1 MB), and memory is the peak resident size. Without
\`--rewrite-all\`, \`-O\` is faster, since it then lowers only what changed.

${besideNative(progress)}

${onLarge(progress)}

${besideNpm()}
${startUp()}`;
  },
} satisfies Suite;
