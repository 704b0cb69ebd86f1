import { optimize } from "@reknit/driver";
import interchange from "@reknit/pass-loop-interchange";
import { compileAssemblyScript, readBeside } from "../../compilers.js";
import { table, times } from "../../figures.js";
import { nestsIn, speedUps } from "./measure.js";

const RUNTIMES = ["stub", "incremental"];

export async function assemblyScriptTable(progress: (step: string) => void): Promise<string> {
  const source = readBeside(import.meta.url, "programs/arrays.as.ts");
  const nests = nestsIn(source, "run");
  const results: number[][][] = [];
  for (const runtime of RUNTIMES) {
    progress(`AssemblyScript, ${runtime} runtime`);
    const [input, swapped] = [0, 1].map((flag) =>
      compileAssemblyScript(source, ["-O3", "--runtime", runtime, "--use", `SWAPPED=${flag}`]),
    );
    results.push(await speedUps({ input, reknit: optimize(input, { passes: [interchange] }).bytes, swapped }, nests));
  }
  return table(
    ["Nest", "Reknit, stub runtime", "Swapped", "Reknit, default runtime", "Swapped"],
    nests.map(({ name }, index) => [name, ...results.flatMap((rows) => rows[index].map(times))]),
  );
}
