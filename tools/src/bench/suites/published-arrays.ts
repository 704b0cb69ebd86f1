import { arrayPrograms, type Workload } from "../../workloads/index.js";
import { reknitOpt } from "../compilers.js";
import { change, costTable, speedUp } from "../figures.js";
import { MAKERS, measureEach, timeOnNode } from "../published.js";
import type { Suite } from "../suite.js";

const ROUNDS = 41;

interface VectorRow {
  readonly workload: Workload;
  readonly growth: number;
  readonly time: Readonly<Record<"alone" | "simd", number> & { [MAKERS]?: number }>;
}

function measureVectors(workload: Workload): VectorRow {
  const input = workload.original();
  const [alone, simd] = ["--passes loop-vectorize", "-O"].map((flags) => reknitOpt(input, `${flags} --simd`));
  const makers = workload.simdBuild && { [MAKERS]: workload.simdBuild.original() };
  const time = timeOnNode<"alone" | "simd">(workload, { input, alone, simd, ...makers }, ROUNDS);
  return { workload, growth: simd.length / input.length, time };
}

function vectorFigures(rows: readonly VectorRow[]): string {
  return costTable(
    rows,
    {
      Module: (row) => row.workload.name,
      Job: (row) => row.workload.jobs.timing,
      "Its makers' SIMD build": ({ time }) => (time[MAKERS] === undefined ? "" : speedUp(time[MAKERS])),
    },
    [
      { heading: "`loop-vectorize` alone", cost: (row) => row.time.alone, show: speedUp },
      { heading: "`-O --simd`", cost: (row) => row.time.simd, show: speedUp },
      { heading: "Its file", cost: (row) => row.growth, show: change },
    ],
  );
}

export default {
  title: "Published programs that work on arrays",
  async run(progress) {
    return `More scalar modules, picked because their time goes to loops over arrays. They are checked and timed as
[the others](#published-programs), with no profile. A SIMD build by the module's makers is not held to the same output.

${vectorFigures(await measureEach(arrayPrograms, measureVectors, progress))}`;
  },
} satisfies Suite;
