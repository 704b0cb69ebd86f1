import { statSync } from "node:fs";
import { join, parse } from "node:path";
import { Failure } from "../failure.js";
import type { CommandFlags } from "./flags.js";

/** An input, and where its module goes. */
export interface Route {
  readonly input: string;
  readonly output: string;
}

/** The flags that name one module's file. */
const singular = {
  remarks: "--remarks",
  report: "--report",
  sourceMap: "--source-map",
  externalDebugInfo: "--external-debug-info",
} as const;

export function planRoutes(inputs: readonly string[], flags: CommandFlags): Route[] {
  const { output, outDir } = flags;
  if (outDir === undefined) {
    if (inputs.length > 1) throw new Failure(2, `${inputs.length} inputs need --out-dir <folder>; -o takes only one`);
    if (output === undefined)
      throw new Failure(2, "say where to write, with -o, --output <file> or --out-dir <folder>");
    return [{ input: inputs[0], output }];
  }
  if (outDir === "" || outDir === "-") throw new Failure(2, "--out-dir needs the name of a folder");
  if (inputs.includes("-")) throw new Failure(2, "standard input has no name to take into --out-dir; use -o");
  for (const [key, flag] of Object.entries(singular)) {
    if (inputs.length > 1 && flags[key as keyof typeof singular] !== undefined) {
      throw new Failure(2, `${flag} is about one module, but there are ${inputs.length} inputs`);
    }
  }
  const routes = new Map<string, Route>();
  for (const input of inputs) {
    const output = join(outDir, `${parse(input).name}.wasm`);
    const rival = routes.get(output);
    if (rival !== undefined) throw new Failure(2, `${rival.input} and ${input} would both be written to ${output}`);
    routes.set(output, { input, output });
  }
  return [...routes.values()];
}

/** A module may replace its own input, but not, by way of a link, another's. All inputs must exist. */
export function refuseCrossing(routes: readonly Route[]): void {
  if (routes.length === 1) return;
  const identify = (path: string): string | undefined => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const inputs = new Map(routes.map(({ input }) => [identify(input), input]));
  for (const { input, output } of routes) {
    const file = identify(output);
    if (inputs.has(file) && file !== identify(input)) {
      throw new Failure(2, `cannot write ${output}: that would replace another input (${inputs.get(file)})`);
    }
  }
}
