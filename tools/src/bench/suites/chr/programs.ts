import { optimize } from "@reknit/driver";
import type { Instance } from "@reknit/engines";
import chr from "@reknit/pass-chr";
import { compileAssemblyScript, readBeside } from "../../compilers.js";
import { codeSize, table } from "../../figures.js";
import { timeExport } from "../../timing.js";

const PROGRAMS = ["saxpy", "histogram", "blur", "matmul", "sieve", "distance", "pixels", "sort", "lists"];
const RUNTIMES = ["stub", "incremental"];
/** A smaller gap between the two builds is within the noise, so no share of it can be given. */
const MIN_GAP = 0.05;

async function measure(name: string, runtime: string): Promise<(string | number)[]> {
  const source = readBeside(import.meta.url, `programs/${name}.as.ts`);
  const flags = ["-O3", "--runtime", runtime];
  const checked = compileAssemblyScript(source, flags);
  const unchecked = compileAssemblyScript(source, [...flags, "--uncheckedBehavior", "always"]);
  const reknit = optimize(checked, { passes: [chr] }).bytes;
  const run = { name: "run", setup: (instance: Instance) => instance.call("setup") };
  await timeExport({ checked, reknit }, { ...run, rounds: 1 });
  const best = await timeExport({ checked, unchecked, reknit }, { ...run, rounds: 15, compareMemory: false });
  const gap = best.checked - best.unchecked;
  const share = gap < MIN_GAP * best.checked ? "" : `${Math.round((100 * (best.checked - best.reknit)) / gap)}%`;
  const milliseconds = [best.checked, best.unchecked, best.reknit].map((time) => time.toFixed(1));
  return [name, runtime, ...milliseconds, share, codeSize(checked), codeSize(reknit)];
}

export async function programTable(progress: (step: string) => void): Promise<string> {
  const rows = [];
  for (const runtime of RUNTIMES) {
    for (const name of PROGRAMS) {
      progress(`${name} (${runtime})`);
      rows.push(await measure(name, runtime));
    }
  }
  const header = [
    "Program",
    "Runtime",
    "Checked ms",
    "Unchecked ms",
    "Reknit ms",
    "Won back",
    "Code bytes",
    "With Reknit",
  ];
  return table(header, rows);
}
