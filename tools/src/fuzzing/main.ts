// npm run fuzz:seeds -- [--seed N] [--functions N] [--out FOLDER]: writes published and freshly compiled modules there.
// npm run fuzz:campaign -- [--seed N] [--cases N] [--threads N] [--out FOLDER]: fuzzes all passes, with a tenth of the
// cases from published modules and a hundredth from compilers, and merges the summaries in FOLDER.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { reknitProgram } from "../packages.js";
import { writeCompiled, writePublished } from "./seeds.js";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  options: { seed: text, cases: text, functions: text, threads: text, out: text },
  allowPositionals: true,
});

function wholeNumber(flag: "seed" | "cases" | "functions", usual: number): number {
  const given = values[flag] ?? `${usual}`;
  if (/^\d+$/.test(given)) return Number(given);
  throw new Error(`--${flag} must be a whole number, not ${JSON.stringify(given)}`);
}

function fuzz(...flags: readonly (string | number)[]): number {
  return spawnSync(process.execPath, [reknitProgram, "fuzz", ...flags.map(String)], { stdio: "inherit" }).status ?? 2;
}

/** Three campaigns, so that each kind of case gets exactly its share. */
function campaign(seed: number, cases: number, out: string): number {
  const [published, compiled] = [Math.ceil(cases / 10), Math.ceil(cases / 100)];
  const [publishedCorpus, compiledCorpus] = [join(out, "published/corpus"), join(out, "compiled/corpus")];
  // Cases that an earlier run kept there would take a share of this one's.
  for (const corpus of [publishedCorpus, compiledCorpus]) rmSync(corpus, { recursive: true, force: true });
  writePublished(publishedCorpus);
  writeCompiled(compiledCorpus, seed, wholeNumber("functions", Math.ceil(compiled / 16)));
  const parts = {
    compiled: ["--cases", compiled, "--corpus", compiledCorpus, "--generators", "modules"],
    published: ["--cases", published, "--corpus", publishedCorpus, "--generators", "modules"],
    generated: ["--cases", cases - published - compiled],
  };
  const threads = values.threads === undefined ? [] : ["--threads", values.threads];
  for (const [name, flags] of Object.entries(parts)) {
    const status = fuzz(...flags, ...threads, "--seed", seed, "--out", join(out, name));
    if (status > 1) return status;
  }
  return fuzz("--merge", ...Object.keys(parts).map((name) => join(out, name)), "--out", out);
}

try {
  const seed = wholeNumber("seed", randomInt(2 ** 31));
  if (positionals[0] === "seeds") {
    const { out = "fuzz-out/seeds" } = values;
    writePublished(out);
    writeCompiled(out, seed, wholeNumber("functions", 600));
    console.log(`seed ${seed}; wrote modules to ${out}`);
  } else process.exitCode = campaign(seed, wholeNumber("cases", 200_000), values.out ?? "fuzz-out/campaign");
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}
