import { optimize } from "@reknit/driver";
import { type Workload, workloads } from "../../workloads/index.js";
import { change, codeSize, costTable } from "../figures.js";
import { measureEach, timeOnNode } from "../published.js";
import type { Suite } from "../suite.js";

const ROUNDS = 41;

interface Row {
  readonly name: string;
  readonly functionCount: number;
  readonly sizeBefore: number;
  readonly sizeAfter: number;
  readonly timeRatio: number;
}

function measure(workload: Workload): Row {
  const { name } = workload;
  const input = workload.original();
  const { bytes, functionCount, rewritten } = optimize(input, { passes: [], rewriteAll: true });
  if (rewritten.length !== functionCount) throw new Error(`some functions of ${name} were copied`);
  const timeRatio = timeOnNode(workload, { input, rewritten: bytes }, ROUNDS).rewritten;
  return { name, functionCount, sizeBefore: codeSize(input), sizeAfter: codeSize(bytes), timeRatio };
}

function report(rows: readonly Row[]): string {
  const figures = costTable(
    rows,
    {
      Module: (row) => row.name,
      Functions: (row) => row.functionCount,
      "Code bytes": (row) => row.sizeBefore,
      Rewritten: (row) => row.sizeAfter,
    },
    [
      { heading: "Size", cost: (row) => row.sizeAfter / row.sizeBefore, show: change },
      { heading: "Run time", cost: (row) => row.timeRatio, show: change },
    ],
  );
  return `Every function of each published module is lifted to SSA and lowered again with no pass in between
(\`--rewrite-all --passes none\`), and the result is set against the input. The work runs through the package's own
JavaScript on V8, with its optimizing compiler only, and must give identical output. Run time is the median
ratio of ${ROUNDS} pairs of runs.

${figures}`;
}

export default {
  title: "A full rewrite of real modules",
  async run(progress) {
    return report(await measureEach(workloads, measure, progress));
  },
} satisfies Suite;
