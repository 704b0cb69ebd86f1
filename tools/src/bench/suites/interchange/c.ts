import { optimize } from "@reknit/driver";
import interchange from "@reknit/pass-loop-interchange";
import vectorize from "@reknit/pass-loop-vectorize";
import { compileC, readBeside, wasmOpt } from "../../compilers.js";
import { change, codeSize, geometricMean, table, times } from "../../figures.js";
import { LARGE_STACK, POLLY, POLLY_RUNTIME } from "../../programs/polly.js";
import { type Nest, nestsIn, PAYS, speedUps } from "./measure.js";
import { runsReordered } from "./probe.js";

const PROGRAMS = ["algebra", "statistics", "image", "stencil"];
const LEVELS = ["-O1", "-O2", "-O3", "-Os", "-O2 -msimd128"];
const COLUMNS = ["Reknit", "Swapped", "wasm-opt -O3", "LLVM", "Polly"];

interface Level {
  readonly name: string;
  /** By nest, in the order of `COLUMNS`. */
  readonly rows: readonly number[][];
  readonly isReordered: readonly boolean[];
  readonly growth: number;
}

function read(file: string): string {
  return readBeside(import.meta.url, `programs/${file}`);
}

function readPrograms(): { source: string; nests: Nest[] } {
  const nests = PROGRAMS.flatMap((entry) => nestsIn(read(`${entry}.c`), entry));
  return { source: ["common.h", ...PROGRAMS.map((name) => `${name}.c`)].map(read).join("\n"), nests };
}

async function measure(name: string, source: string, nests: readonly Nest[]): Promise<Level> {
  const flags = [...name.split(" "), LARGE_STACK];
  const input = compileC(source, flags);
  const builds = {
    input,
    reknit: optimize(input, { passes: [interchange, vectorize], maxGrowth: 1000 }).bytes,
    swapped: compileC(source, [...flags, "-DSWAPPED"]),
    wasmOpt: wasmOpt(input, ["-O3"]),
    llvm: compileC(source, [...flags, "-floop-interchange", "-mllvm", "-cache-line-size=64"]),
    polly: compileC(source + POLLY_RUNTIME, [...flags, ...POLLY]),
  };
  const rows = await speedUps(builds, nests, ["wasmOpt", "llvm", "polly"]);
  return {
    name,
    rows,
    isReordered: await runsReordered(input, nests),
    growth: codeSize(builds.reknit) / codeSize(input),
  };
}

function summarize({ name, rows, isReordered, growth }: Level): string[] {
  const paying = isReordered.filter((_, index) => rows[index][COLUMNS.indexOf("Swapped")] >= PAYS);
  const means = COLUMNS.map((_, column) => {
    const right = rows.map((row) => row[column]).filter((ratio) => !Number.isNaN(ratio));
    return times(geometricMean(right)) + (right.length < rows.length ? `, ${rows.length - right.length} wrong` : "");
  });
  const worst = times(Math.min(...rows.map(([reknit]) => reknit)));
  return [`\`${name}\``, `${paying.filter(Boolean).length} of ${paying.length}`, ...means, worst, change(growth)];
}

export async function cTables(progress: (step: string) => void): Promise<{ summary: string; byNest: string }> {
  const { source, nests } = readPrograms();
  const levels: Level[] = [];
  for (const name of LEVELS) {
    progress(name);
    levels.push(await measure(name, source, nests));
  }
  const { rows } = levels[LEVELS.indexOf("-O2")];
  const cell = (ratio: number): string => (Number.isNaN(ratio) ? "wrong" : times(ratio));
  return {
    summary: table(["Input", "Reordered", ...COLUMNS, "Reknit's worst", "Its code size"], levels.map(summarize)),
    byNest: table(
      ["Nest", ...COLUMNS],
      nests.map(({ name }, index) => [name, ...rows[index].map(cell)]),
    ),
  };
}
