// npm run fuzz:mutants -- [WORDS…] [--time SECONDS] [--threads N] [--seed N]: plants each bug whose title has all the
// words, and reports how long the fuzzer takes to find it. A run of all of them writes its figures to docs/benchmarks.md.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeSection } from "../bench/document.js";
import { repositoryRoot } from "../packages.js";
import { type HuntResult, hunt } from "./hunt.js";
import { allMutants, patched } from "./mutant.js";
import { tabulate } from "./report.js";

/** Reproducers should have about 30. */
const MOST_INSTRUCTIONS = 40;

function describe(result: HuntResult, isLarge: boolean): string {
  if (result.kind === "survived") return `SURVIVED ${result.cases} cases`;
  const { after, instructions, kind, file } = result.finding;
  if (result.kind === "masked") return `MASKED by a real fault: ${file}`;
  const time = `${after.seconds.toFixed(1)} s (${after.cpuSeconds.toFixed(1)} s of CPU)`;
  const size = `${instructions} instructions${isLarge ? `, TOO LARGE: ${file}` : ""}`;
  return `${kind} after ${time}, ${after.cases} cases; ${size}`;
}

async function main(): Promise<number> {
  const text = { type: "string" } as const;
  const options = { time: { ...text, default: "60" }, seed: { ...text, default: "1" }, threads: text };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const mutants = (await allMutants()).filter(({ title }) => positionals.every((word) => title.includes(word)));
  if (mutants.length === 0) throw new Error(`no mutant's title has ${positionals.join(" and ")}`);
  for (const mutant of mutants) patched(mutant);
  const flags = Object.entries(values).flatMap(([name, value]) => [`--${name}`, value]);
  const width = Math.max(...mutants.map(({ title }) => title.length));
  let [found, large] = [0, 0];
  const results = new Map<string, HuntResult>();
  for (const mutant of mutants) {
    const result = hunt(mutant, join(repositoryRoot, "fuzz-out/mutants", mutant.title.replace(/\W+/g, "-")), flags);
    const { mostInstructions = MOST_INSTRUCTIONS } = mutant;
    const isLarge = result.kind === "found" && result.finding.instructions > mostInstructions;
    console.log(`${mutant.title.padEnd(width)}  ${describe(result, isLarge)}`);
    results.set(mutant.title, result);
    if (result.kind === "found") found++;
    if (isLarge) large++;
  }
  console.log(`${found} of ${mutants.length} found, ${large} with too large a reproducer`);
  if (positionals.length === 0) {
    const command = ["npm run fuzz:mutants", ...(process.argv.length > 2 ? ["--", ...process.argv.slice(2)] : [])];
    writeSection("mutants", "Planted bugs", tabulate(results), command.join(" "));
  }
  return found === mutants.length && large === 0 ? 0 : 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(`fuzz:mutants: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
