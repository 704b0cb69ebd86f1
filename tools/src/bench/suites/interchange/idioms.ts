// Nests as programmers of five languages write them, each a program of its own.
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
import { PAYS } from "./measure.js";

export function summarizeIdioms(rows: readonly Measured[]): string {
  const lines = ENGINES.flatMap((engine) =>
    byLanguage(rows).map(([title, own]) => {
      const costs = own.map((row) => row[engine]);
      const paying = costs.filter(({ peer }) => 1 / peer >= PAYS);
      const gaining = paying.filter(({ reknit }) => 1 / reknit >= PAYS);
      const [reknit, peer] = [costs.map((cost) => cost.reknit), costs.map((cost) => cost.peer)];
      const speedUps = [geometricMean(reknit), geometricMean(peer), Math.max(...reknit)].map(speedUp);
      return [title, engine, `${gaining.length} of ${paying.length}`, ...speedUps];
    }),
  );
  return table(["Language", "Engine", "Gain", "Reknit", "Swapped", "Reknit's worst"], lines);
}

export async function idiomTables(
  progress: (step: string) => void,
  programs = programsIn(pathBeside(import.meta.url, "idioms")),
): Promise<string> {
  const rows = await measurePrograms(programs, "-O", "swapped", progress);
  const [swappable, kept] = [false, true].map((isKept) => rows.filter(({ program }) => program.isKept === isKept));
  return `Whole programs with arrays of rows, iterator chains, growing vectors and computed bounds, after \`reknit opt -O\`. Each build
must give the same results and checksum, and Reknit's the same memory. The figures are speed-ups from the best of ${ROUNDS}
interleaved runs, and V8 has its optimizing compiler only. "Gain" counts the builds that Reknit makes ${PAYS}x as fast, among
those where the swap in the source does. AssemblyScript's "stub" is \`-O3\` with the stub runtime.

${summarizeIdioms(swappable)}

${costTable(swappable, programLabels, speedUpColumns("Swapped"))}

Where a swap is illegal or does not pay:

${costTable(kept, programLabels, speedUpColumns())}`;
}
