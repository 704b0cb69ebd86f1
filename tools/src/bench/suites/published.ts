import { programs, type Workload } from "../../workloads/index.js";
import { reknitOpt, runProgram } from "../compilers.js";
import { change, costTable, speedUp, table } from "../figures.js";
import { measureEach, type NodeProgram, newestNode, profileWorkload, thisNode, timeOnNode } from "../published.js";
import { buildForSpeed, type SpeedBuild, speedHeadings } from "../speed.js";
import type { Suite } from "../suite.js";
import { mapValues } from "../timing.js";

const ROUNDS = 41;

interface Row {
  readonly workload: Workload;
  readonly bytes: Record<SpeedBuild | "input", number>;
  readonly time: Record<SpeedBuild | "simd", number>;
  readonly timeOnNewest: number;
}

async function measure(workload: Workload, newest: NodeProgram): Promise<Row> {
  const builds = buildForSpeed(workload.original(), JSON.stringify(await profileWorkload(workload)));
  const { input, profiled } = builds;
  return {
    workload,
    bytes: mapValues(builds, ({ length }) => length),
    time: timeOnNode(workload, { ...builds, simd: reknitOpt(input, "-O --simd") }, ROUNDS),
    timeOnNewest: timeOnNode(workload, { input, profiled }, ROUNDS, newest.path).profiled,
  };
}

function figures(rows: readonly Row[], newest: NodeProgram): string {
  const { profiled, plain, peer } = speedHeadings;
  return costTable(
    rows,
    {
      Module: (row) => row.workload.name,
      Language: (row) => row.workload.language,
      "File bytes": (row) => row.bytes.input,
    },
    [
      { heading: profiled, cost: (row) => row.time.profiled, show: speedUp },
      { heading: `On Node ${newest.major}`, cost: (row) => row.timeOnNewest, show: speedUp },
      { heading: "Its file", cost: (row) => row.bytes.profiled / row.bytes.input, show: change },
      { heading: plain, cost: (row) => row.time.plain, show: speedUp },
      { heading: "Its file", cost: (row) => row.bytes.plain / row.bytes.input, show: change },
      { heading: "`-O --simd`", cost: (row) => row.time.simd, show: speedUp },
      { heading: peer, cost: (row) => row.time.peer, show: speedUp },
    ],
  );
}

export default {
  title: "Published programs",
  async run(progress) {
    const newest = newestNode();
    const version = runProgram("wasm-opt", ["--version"]).trim();
    const rows = await measureEach(programs, (workload) => measure(workload, newest), progress);
    const jobs = programs.map(({ name, jobs }) => [name, jobs.training, jobs.timing]);
    return `Modules from npm, as their authors optimized them, go through \`reknit opt\` and through native \`wasm-opt\`
(${version}). Each is profiled on one job and timed on another, through its package's own JavaScript,
whose time counts too. The output must be identical. The figures are speed-ups over the published module, on Node ${thisNode.major}
unless marked, with V8's optimizing compiler only: the median ratio of ${ROUNDS} interleaved rounds.

${figures(rows, newest)}

${table(["Module", "The job that is profiled", "The job that is timed"], jobs)}`;
  },
} satisfies Suite;
