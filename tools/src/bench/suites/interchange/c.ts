import { optimize } from "@reknit/driver";
import interchange from "@reknit/pass-loop-interchange";
import { compileC, readBeside, wasmOpt } from "../../compilers.js";
import { change, codeSize, geometricMean, table, times } from "../../figures.js";
import { speedUps } from "./measure.js";

const PROGRAMS = ["algebra", "statistics", "image", "stencil"];
const LEVELS = ["-O1", "-O2", "-O3", "-Os", "-O2 -msimd128"];
const COLUMNS = ["Reknit", "Swapped", "wasm-opt -O3", "LLVM", "Polly"];
const PAYS = 1.3;

interface Level {
  /** In the order of `COLUMNS`. */
  readonly nests: Map<string, number[]>;
  readonly growth: number[];
}

async function measure(program: string, flags: readonly string[], into: Level): Promise<void> {
  const source = ["common.h", `${program}.c`].map((file) => readBeside(import.meta.url, `programs/${file}`)).join("\n");
  const names = [...source.matchAll(/^NEST \w+ (\w+)\(/gm)].map(([, name]) => name.replaceAll("_", " "));
  const input = compileC(source, flags);
  const builds = {
    input,
    reknit: optimize(input, { passes: [interchange] }).bytes,
    swapped: compileC(source, [...flags, "-DSWAPPED"]),
    wasmOpt: wasmOpt(input, ["-O3"]),
    llvm: compileC(source, [...flags, "-floop-interchange", "-mllvm", "-cache-line-size=64"]),
    polly: compileC(source, [...flags, "-mllvm", "-polly"]),
  };
  for (const [index, row] of (await speedUps(builds, names)).entries()) into.nests.set(names[index], row);
  into.growth.push(codeSize(builds.reknit) / codeSize(input));
}

function summarize(name: string, { nests, growth }: Level): string[] {
  const rows = [...nests.values()];
  const paying = rows.filter(([, swapped]) => swapped >= PAYS);
  const won = paying.filter(([reknit, swapped]) => reknit >= Math.sqrt(swapped));
  const means = COLUMNS.map((_, column) => times(geometricMean(rows.map((row) => row[column]))));
  const worst = times(Math.min(...rows.map(([reknit]) => reknit)));
  return [`\`${name}\``, `${won.length} of ${paying.length}`, ...means, worst, change(geometricMean(growth))];
}

export async function cTables(progress: (step: string) => void): Promise<{ summary: string; byNest: string }> {
  const levels = new Map(LEVELS.map((name): [string, Level] => [name, { nests: new Map(), growth: [] }]));
  for (const [name, level] of levels) {
    for (const program of PROGRAMS) {
      progress(`${program} ${name}`);
      await measure(program, name.split(" "), level);
    }
  }
  return {
    summary: table(
      ["Input", "Reknit, where a swap pays", ...COLUMNS, "Reknit's worst", "Its code size"],
      [...levels].map(([name, level]) => summarize(name, level)),
    ),
    byNest: table(
      ["Nest", ...COLUMNS],
      [...(levels.get("-O2")?.nests ?? [])].map(([name, row]) => [name, ...row.map(times)]),
    ),
  };
}
