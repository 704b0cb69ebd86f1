// Reknit on the scalar binary, beside what clang and Polly make of the source.
import { reknitOpt } from "../../compilers.js";
import { type CostColumn, costTable, speedUp } from "../../figures.js";
import { LARGE_STACK, POLLY, POLLY_RUNTIME } from "../../programs/polly.js";
import { leastTimes, mapValues } from "../../timing.js";
import { compileNest, type Nest, timeNest } from "./nests.js";

const SIMD = ["-O3", "-msimd128"];

/** Each build's time over the input's. */
type Costs = Readonly<Record<"plain" | "reknit" | "clang" | "polly", number>>;

interface Row {
  readonly nest: Nest;
  readonly atRunTime: Costs;
  readonly fixed: Costs;
}

async function measure(nest: Nest, isFixed: boolean): Promise<Costs> {
  const input = compileNest(nest, ["-O3"], isFixed);
  const builds = {
    input,
    plain: reknitOpt(input, "-O"),
    reknit: reknitOpt(input, "-O --simd"),
    clang: compileNest(nest, SIMD, isFixed),
    polly: compileNest(nest, [...SIMD, ...POLLY, LARGE_STACK], isFixed, POLLY_RUNTIME),
  };
  const [rounds] = await timeNest(nest, builds, [nest.size], "wasmtime", 5);
  const best = leastTimes(rounds);
  return mapValues(best, (time) => time / best.input);
}

function columnsOf(sizes: "atRunTime" | "fixed", title: string): CostColumn<Row>[] {
  const column = (heading: string, cost: (costs: Costs) => number): CostColumn<Row> => ({
    heading,
    cost: (row) => cost(row[sizes]),
    show: speedUp,
  });
  return [
    column(`${title}: \`-O\``, ({ plain }) => plain),
    column("`-O --simd`", ({ reknit }) => reknit),
    column("clang", ({ clang }) => clang),
    column("Polly", ({ polly }) => polly),
    column("Lead", ({ reknit, clang, polly }) => reknit / Math.min(clang, polly)),
  ];
}

export async function compilerTable(nests: readonly Nest[], progress: (step: string) => void): Promise<string> {
  const rows: Row[] = [];
  for (const nest of nests) {
    progress(nest.name);
    rows.push({ nest, atRunTime: await measure(nest, false), fixed: await measure(nest, true) });
  }
  return costTable(rows, { Nest: ({ nest }) => nest.name, Size: ({ nest }) => nest.size }, [
    ...columnsOf("atRunTime", "Run-time sizes"),
    ...columnsOf("fixed", "Fixed sizes"),
  ]);
}
