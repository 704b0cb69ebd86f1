import { optimize } from "@reknit/driver";
import reroll from "@reknit/pass-loop-reroll";
import { compileC, readBeside, wasmOpt } from "../../compilers.js";
import { change, compressedSize, geometricMean, table, times } from "../../figures.js";
import { timeExport } from "../../timing.js";
import { withLlvmReroll } from "./llvm.js";
import { exportedBodies } from "./sizes.js";

const LEVELS = [["-O2"], ["-O3"], ["-O3", "-msimd128"]];

/** The code of one kernel from each tool, and Reknit's run time over the input's. */
interface Kernel extends Record<"input" | "ideal" | "reknit" | "wasmOpt" | "llc" | "llvm", Uint8Array> {
  readonly name: string;
  readonly time: number;
}

async function measure(flags: readonly string[]): Promise<Kernel[]> {
  const source = readBeside(import.meta.url, "kernels.c");
  const input = compileC(source, flags);
  const reknit = optimize(input, { passes: [reroll] }).bytes;
  const ideal = compileC(source, [...flags, "-DIDEAL", "-fno-unroll-loops"]);
  const bodies = [input, ideal, reknit, wasmOpt(input, ["-Oz"]), ...withLlvmReroll(source, flags)].map(exportedBodies);
  const kernels: Kernel[] = [];
  for (const name of [...bodies[0].keys()].filter((each) => bodies[0].has(`run_${each}`))) {
    const run = { name: `run_${name}`, repeat: 100, rounds: 5 };
    const best = await timeExport({ input, reknit }, { ...run, setup: (instance) => instance.call("setup") });
    const [a, b, c, d, e, f] = bodies.map((all) => all.get(name) as Uint8Array);
    kernels.push({ name, input: a, ideal: b, reknit: c, wasmOpt: d, llc: e, llvm: f, time: best.reknit / best.input });
  }
  return kernels;
}

function summary(label: string, kernels: readonly Kernel[]): (string | number)[][] {
  const measures = { raw: (bytes: Uint8Array): number => bytes.length, brotli: compressedSize };
  return Object.entries(measures).map(([kind, sizeOf]) => {
    const size = (tool: Exclude<keyof Kernel, "name" | "time">): number =>
      sizeOf(Buffer.concat(kernels.map((kernel) => kernel[tool])));
    const [input, ideal, reknit] = [size("input"), size("ideal"), size("reknit")];
    return [
      `\`${label}\`, ${kind}`,
      input,
      ideal,
      reknit,
      `**${((100 * (input - reknit)) / (input - ideal)).toFixed(0)}%**`,
      size("wasmOpt"),
      change(size("llvm") / size("llc")),
      kind === "raw" ? times(geometricMean(kernels.map(({ time }) => time))) : "",
    ];
  });
}

/** The totals at each level, and each kernel at the first. */
export async function kernelTables(progress: (step: string) => void): Promise<{ totals: string; each: string }> {
  const results: Kernel[][] = [];
  for (const flags of LEVELS) {
    progress(`kernels at ${flags.join(" ")}`);
    results.push(await measure(flags));
  }
  return {
    totals: table(
      ["Code bytes", "Input", "Ideal", "Reknit", "Taken back", "wasm-opt -Oz", "opt-16", "Reknit's run time"],
      results.flatMap((kernels, level) => summary(LEVELS[level].join(" "), kernels)),
    ),
    each: table(
      ["Kernel", "Input", "Ideal", "Reknit", "wasm-opt -Oz", "opt-16", "Reknit's run time"],
      results[0].map(({ name, input, ideal, reknit, wasmOpt, llc, llvm, time }) => [
        name,
        ...[input, ideal, reknit, wasmOpt].map(({ length }) => length),
        change(llvm.length / llc.length),
        times(time),
      ]),
    ),
  };
}
