// Reknit on a scalar binary, beside the compiler's own SIMD build of the source.
import { pathBeside } from "../../compilers.js";
import { costTable, geometricMean, speedUp, table } from "../../figures.js";
import { programsIn } from "../../programs/compile.js";
import {
  byLanguage,
  ENGINES,
  type Measured,
  measurePrograms,
  programLabels,
  ROUNDS,
  speedUpColumns,
} from "../../programs/measure.js";

const FLAGS = "-O --simd";

function summarize(rows: readonly Measured[]): string {
  // Compilers vectorize little for size, and AssemblyScript never does, so the other rows flatter Reknit.
  const forSpeed = rows.filter(({ program }) => program.language !== "AssemblyScript" && program.level !== "Os");
  const groups = [...byLanguage(rows), ["**C and Rust, built for speed**", forSpeed] as const];
  const lines = ENGINES.flatMap((engine) =>
    groups.map(([title, own]) => {
      const [reknit, peer] = [own.map((row) => row[engine].reknit), own.map((row) => row[engine].peer)];
      const lags = reknit.map((cost, index) => cost / peer[index]);
      const costs = [...[reknit, peer, lags].map(geometricMean), Math.max(...lags), Math.max(...reknit)];
      return [title, engine, own.length, ...costs.map(speedUp)];
    }),
  );
  const figures = ["Reknit", "Compiler", "Reknit over compiler", "At worst", "Reknit's worst"];
  return table(["Language", "Engine", "Builds", ...figures], lines);
}

export async function loopTables(
  progress: (step: string) => void,
  programs = programsIn(pathBeside(import.meta.url, "loops")),
): Promise<string> {
  const rows = await measurePrograms(programs, FLAGS, "simd", progress);
  const [parallel, kept] = [false, true].map((isKept) => rows.filter(({ program }) => program.isKept === isKept));
  return `Loops of image, audio, text, hashing and numeric code, on data that fits the caches. "Reknit" is \`reknit opt ${FLAGS}\` on the
scalar binary. "Compiler" is the same source at the same level with \`-msimd128\`, \`-Ctarget-feature=+simd128\` or
\`--enable simd\`. AssemblyScript does not vectorize, and Reknit's gain there includes the bounds checks that it removes; its
"stub" is \`-O3\` with the stub runtime.

Each build must give the same results and checksum, and Reknit's the same memory. The figures are speed-ups over the scalar
binary from the best of ${ROUNDS} interleaved runs, and V8 has its optimizing compiler only.

${summarize(parallel)}

${costTable(parallel, programLabels, speedUpColumns("Compiler"))}

Loops that cannot be vectorized:

${costTable(kept, programLabels, speedUpColumns("Compiler"))}`;
}
