import { optimize } from "@reknit/driver";
import { type Workload, workloads } from "../../workloads/index.js";
import { change, codeSize, geometricMean, table } from "../figures.js";
import { measureEach } from "../published.js";
import type { Suite } from "../suite.js";
import { medianRatio } from "../timing.js";

const ROUNDS = 41;

interface Row {
  readonly workload: Workload;
  readonly functionCount: number;
  readonly sizeBefore: number;
  readonly sizeAfter: number;
  readonly timeRatio: number;
}

async function timeRatioOf(workload: Workload, original: Uint8Array, rewritten: Uint8Array): Promise<number> {
  const before = await workload.start(original);
  const after = await workload.start(rewritten);
  try {
    if (Buffer.compare(await before.run(), await after.run()) !== 0) {
      throw new Error(`${workload.name} gives different output once rewritten`);
    }
    return await medianRatio(before.run, after.run, ROUNDS);
  } finally {
    await before.stop?.();
    await after.stop?.();
  }
}

async function measure(workload: Workload): Promise<Row> {
  const original = workload.original();
  const { bytes, functionCount, rewritten } = optimize(original, { passes: [], rewriteAll: true });
  if (rewritten.length !== functionCount) throw new Error(`some functions of ${workload.name} were copied`);
  const timeRatio = await timeRatioOf(workload, original, bytes);
  return { workload, functionCount, sizeBefore: codeSize(original), sizeAfter: codeSize(bytes), timeRatio };
}

function report(rows: readonly Row[]): string {
  const sizeRatio = (row: Row): number => row.sizeAfter / row.sizeBefore;
  const means = [sizeRatio, (row: Row): number => row.timeRatio].map((ratio) => geometricMean(rows.map(ratio)));
  const figures = table(
    ["Module", "Work", "Functions", "Code bytes", "Rewritten", "Size", "Run time"],
    [
      ...rows.map((row) => [
        row.workload.name,
        row.workload.jobs.timing,
        row.functionCount,
        row.sizeBefore,
        row.sizeAfter,
        change(sizeRatio(row)),
        change(row.timeRatio),
      ]),
      ["**Geometric mean**", "", "", "", "", ...means.map((mean) => `**${change(mean)}**`)],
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
