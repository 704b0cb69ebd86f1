import { codeSize, geometricMean, table, times } from "../../figures.js";
import type { Suite } from "../../suite.js";
import { timeExport } from "../../timing.js";
import { type Family, families, generate } from "./families.js";
import { compileWithLlc } from "./llc.js";
import type { Program } from "./program.js";
import { compileWithReknit } from "./reknit.js";
import { compileWithRelooper } from "./relooper.js";

const SIZES = [8, 16, 32, 64, 128];
const SEEDS = [1, 2];
const FUEL = 2_000_000;
const ROUNDS = 7;

const peers = { relooper: "Relooper", optimized: "Relooper, `-Os`", llc: "llc" } as const;

type Peer = keyof typeof peers;
type Figures = Record<Peer | "reknit", number>;

interface Result {
  readonly family: Family;
  readonly size: Figures;
  readonly time: Figures;
}

async function measure(family: Family, program: Program): Promise<Result> {
  const { plain, optimized } = compileWithRelooper(program);
  const modules = { reknit: compileWithReknit(program), relooper: plain, optimized, llc: compileWithLlc(program) };
  const size = Object.fromEntries(Object.entries(modules).map(([name, bytes]) => [name, codeSize(bytes)])) as Figures;
  const time = await timeExport(modules, { name: "run", args: [FUEL], rounds: ROUNDS, compareMemory: false });
  return { family, size, time };
}

function ratios(results: readonly Result[], figure: "size" | "time"): string {
  const names = Object.keys(peers) as Peer[];
  const means = (chosen: readonly Result[]): string[] =>
    names.map((peer) => times(geometricMean(chosen.map((result) => result[figure].reknit / result[figure][peer]))));
  const rows = families.map((family) => [
    family.name,
    family.isReducible ? "yes" : "no",
    ...means(results.filter((result) => result.family === family)),
  ]);
  rows.push(["**All**", "", ...means(results).map((mean) => `**${mean}**`)]);
  if (figure === "size") {
    const losses = names.map((peer) => results.filter(({ size }) => size.reknit > size[peer]).length);
    rows.push(["Graphs where Reknit is larger", "", ...losses.map((count) => `${count} of ${results.length}`)]);
  }
  return table(["Family", "Always reducible", ...Object.values(peers)], rows);
}

function report(results: readonly Result[]): string {
  return `Each back end gets the same function: blocks of arithmetic on four mutable variables, joined by jumps, conditional
branches and switches. Each family has ${SIZES.length * SEEDS.length} generated graphs, of ${SIZES[0]} to ${SIZES.at(-1)} blocks of work (half as many for the
interpreter) and a counter at each loop's head.

| Back end | What it is given |
|---|---|
| Reknit | The blocks and variables through \`Builder\`, then \`wasmTarget().emit\`. No pass runs |
| Relooper | The blocks through the \`Relooper\` of npm's binaryen, with a local for each variable |
| Relooper, \`-Os\` | The same, then Binaryen's whole \`-Os\` pipeline, which its Relooper counts on |
| llc | LLVM IR put in SSA form by \`opt-22 -passes=mem2reg\`, then \`llc-22 -O2\`, with or without \`minsize\`, whichever is smaller |

Figures are Reknit's over the peer's, in geometric mean, so below 1 Reknit is better. Code size:

${ratios(results, "size")}

Run time under wasmtime, best of ${ROUNDS}, with the same result from all four:

${ratios(results, "time")}`;
}

export default {
  title: "Graphs with gotos, beside Binaryen's Relooper and llc",
  async run(progress) {
    const results: Result[] = [];
    for (const family of families) {
      progress(family.name);
      for (const size of SIZES) {
        for (const seed of SEEDS) results.push(await measure(family, generate(family, size, 1000 * size + seed)));
      }
    }
    return report(results);
  },
} satisfies Suite;
