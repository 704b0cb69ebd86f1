import { basename, resolve } from "node:path";
import { workloadNamed } from "../../../workloads/index.js";
import { compileGo, pathBeside, runProgram } from "../../compilers.js";
import { change, costTable, speedUp, table } from "../../figures.js";
import { type Builds, type NodeProgram, newestNode, profileWorkload, thisNode, timeOnNode } from "../../published.js";
import { buildForSpeed, type SpeedBuild, speedHeadings } from "../../speed.js";
import type { Suite } from "../../suite.js";
import { profileJobs, timeJobs } from "./jobs.js";

const ROUNDS = 21;
const names: readonly SpeedBuild[] = ["plain", "profiled", "peer"];

const growth = (builds: Builds<SpeedBuild>): string[] => [
  `File of ${builds.input.length.toLocaleString("en-US")} bytes`,
  ...names.map((name) => change(builds[name].length / builds.input.length)),
];

async function jobTable(folder: string): Promise<string> {
  const input = compileGo(folder);
  const builds = buildForSpeed(input, profileJobs(input));
  const speedUps = costTable(
    await timeJobs(builds, ROUNDS),
    { Job: ([job]) => job },
    names.map((name) => ({ heading: speedHeadings[name], cost: ([, time]) => time[name], show: speedUp })),
  );
  return `${speedUps}\n| ${growth(builds).join(" | ")} |`;
}

async function esbuildTable(nodes: readonly NodeProgram[]): Promise<string> {
  const esbuild = workloadNamed("esbuild-wasm");
  const builds = buildForSpeed(esbuild.original(), JSON.stringify(await profileWorkload(esbuild)));
  const rows = nodes.map(({ path, major }) => {
    const time = timeOnNode(esbuild, builds, ROUNDS, path);
    return [`Node ${major}`, ...names.map((name) => speedUp(time[name]))];
  });
  return table(["esbuild", ...names.map((name) => speedHeadings[name])], [...rows, growth(builds)]);
}

export default {
  title: "Go programs",
  async run(progress) {
    const nodes = [thisNode, newestNode()];
    const go = runProgram("go", ["env", "GOVERSION"]).trim();
    const peer = runProgram("wasm-opt", ["--version"]).trim();
    // npm runs a script in the repository's root, and says where it was started.
    const given = process.env.GO_PROGRAM && resolve(process.env.INIT_CWD ?? "", process.env.GO_PROGRAM);
    progress("jobs");
    const jobs = await jobTable(given || pathBeside(import.meta.url, "program"));
    progress("esbuild");
    const esbuild = await esbuildTable(nodes);
    const source = given
      ? `\`${basename(given)}\`, a folder given as \`GO_PROGRAM\``
      : "`tools/src/bench/suites/go/program`";
    return `Go's output goes through \`reknit opt\` and through native \`wasm-opt\` (${peer}), and must give the same
results. The figures are speed-ups over the input: the median ratio of ${ROUNDS} interleaved rounds.

The jobs of ${source}, built by ${go} for \`wasip1\`, run under wasmtime. The profile is of
one call of each of the same jobs.

${jobs}

esbuild-wasm runs through its own JavaScript, with V8's optimizing compiler only. It is profiled while it bundles a JavaScript
library, and timed while it bundles, lowers and minifies an application in TSX.

${esbuild}`;
  },
} satisfies Suite;
