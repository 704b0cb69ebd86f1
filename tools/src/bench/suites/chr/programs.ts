import { type OptimizeResult, optimize } from "@reknit/driver";
import { compareBehaviour, type Instance, loadEngine } from "@reknit/engines";
import chr from "@reknit/pass-chr";
import interchange from "@reknit/pass-loop-interchange";
import { compileAssemblyScript, readBeside } from "../../compilers.js";
import { codeSize, table } from "../../figures.js";
import { timeExport } from "../../timing.js";

/** By AssemblyScript runtime. */
const PROGRAMS = {
  stub: ["saxpy", "histogram", "blur", "matmul", "sieve", "distance", "pixels", "sort", "lists"],
  incremental: ["saxpy", "matmul", "lists"],
};
/** A smaller gap between the two builds is within the noise, so no share of it can be given. */
const MIN_GAP = 0.05;

export function compileProgram(name: string, flags: readonly string[]): Uint8Array {
  return compileAssemblyScript(readBeside(import.meta.url, `programs/${name}.as.ts`), ["-O3", ...flags]);
}

/** Runs interchange and chr. Throws unless the result runs alike, and traps in the same state on an index out of range. */
export async function optimizeProgram(checked: Uint8Array): Promise<OptimizeResult> {
  const result = optimize(checked, { passes: [interchange, chr], goal: "speed" });
  const calls = ["setup", "run", "overrun"].map((name) => ({ name }));
  const comparison = compareBehaviour(await loadEngine("wasmtime"), checked, result.bytes, calls);
  if (comparison.kind !== "same") throw new Error(comparison.message);
  if (comparison.outcomes[2].kind !== "trapped") throw new Error("overrun does not trap");
  return result;
}

async function measure(name: string, runtime: string): Promise<(string | number)[]> {
  const checked = compileProgram(name, ["--runtime", runtime]);
  const unchecked = compileProgram(name, ["--runtime", runtime, "--uncheckedBehavior", "always"]);
  const reknit = (await optimizeProgram(checked)).bytes;
  const run = { name: "run", setup: (instance: Instance) => instance.call("setup") };
  const best = await timeExport({ checked, unchecked, reknit }, { ...run, rounds: 15, compareMemory: false });
  const gap = best.checked - best.unchecked;
  const share = gap < MIN_GAP * best.checked ? "" : `${Math.round((100 * (best.checked - best.reknit)) / gap)}%`;
  const milliseconds = [best.checked, best.unchecked, best.reknit].map((time) => time.toFixed(1));
  return [name, runtime, ...milliseconds, share, codeSize(checked), codeSize(reknit)];
}

export async function programTable(progress: (step: string) => void): Promise<string> {
  const rows = [];
  for (const [runtime, names] of Object.entries(PROGRAMS)) {
    for (const name of names) {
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
