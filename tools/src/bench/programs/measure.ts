// Sets Reknit's build of a program beside a peer's, on wasmtime and on V8.
import { fileURLToPath } from "node:url";
import type { EngineName } from "@reknit/engines";
import { readModule } from "@reknit/source-wasm";
import { inTemporaryFolder, reknitOpt, runProgram } from "../compilers.js";
import { type CostColumn, speedUp } from "../figures.js";
import type { Builds } from "../published.js";
import { leastTimes, timeExports } from "../timing.js";
import type { Program, Variant } from "./compile.js";

export const ROUNDS = 5;
export const ENGINES = ["wasmtime", "V8"] as const;

type Contender = "reknit" | "peer";

/** Each build's time over the input's. */
export type Costs = Readonly<Record<Contender, number>>;

export interface Measured extends Readonly<Record<(typeof ENGINES)[number], Costs>> {
  readonly program: Program;
}

/** Throws unless all builds give the same results and checksum, and Reknit's leaves the same memory as the input. */
export async function timeBuilds(
  engine: EngineName,
  { input, reknit, peer }: Builds<Contender>,
  rounds: number,
): Promise<Costs> {
  const isReactor = readModule(input).exports.some(({ name }) => name === "_initialize");
  const runs = [
    ...(isReactor ? ["_initialize", "setup"] : ["setup"]).map((name) => ({ name, rounds: 1, compareMemory: false })),
    { name: "run", rounds, compareMemory: ["reknit"] },
    { name: "checksum", rounds: 1, compareMemory: false },
  ];
  const times = await timeExports({ input, reknit, peer }, runs, { wasi: { repeatable: true } }, engine);
  const best = leastTimes(times[runs.length - 2]);
  return { reknit: best.reknit / best.input, peer: best.peer / best.input };
}

/** `timeBuilds` in a fresh process, with V8's optimizing compiler only. */
export function timeBuildsOnV8(builds: Builds<Contender>, rounds: number): Costs {
  const script = fileURLToPath(new URL("time-on-v8.js", import.meta.url));
  return inTemporaryFolder(builds, (folder) =>
    JSON.parse(runProgram(process.execPath, ["--no-liftoff", script, String(rounds)], folder)),
  );
}

export async function measurePrograms(
  programs: readonly Program[],
  reknitFlags: string,
  peer: Variant,
  progress: (step: string) => void,
): Promise<Measured[]> {
  const rows: Measured[] = [];
  for (const program of programs) {
    progress(`${program.name} (${program.level})`);
    const input = program.compile("plain");
    const builds = { input, reknit: reknitOpt(input, reknitFlags), peer: program.compile(peer) };
    rows.push({ program, wasmtime: await timeBuilds("wasmtime", builds, ROUNDS), V8: timeBuildsOnV8(builds, ROUNDS) });
  }
  return rows;
}

export const programLabels: Readonly<Record<string, (row: Measured) => string>> = {
  Program: ({ program }) => program.name,
  Built: ({ program }) => `${program.language}, ${program.level}`,
};

/** Reknit's speed-up on each engine, and the peer's if it has a name. */
export function speedUpColumns(peerName?: string): CostColumn<Measured>[] {
  return ENGINES.flatMap((engine) => {
    const column = (heading: string, contender: Contender): CostColumn<Measured> => ({
      heading,
      cost: (row) => row[engine][contender],
      show: speedUp,
    });
    return [column(`Reknit on ${engine}`, "reknit"), ...(peerName ? [column(peerName, "peer")] : [])];
  });
}

/** The rows of each language, and then all. */
export function byLanguage(rows: readonly Measured[]): [title: string, rows: readonly Measured[]][] {
  const names = [...new Set(rows.map(({ program }) => program.language))].sort();
  return [
    ...names.map((name): [string, Measured[]] => [name, rows.filter(({ program }) => program.language === name)]),
    ["**All**", rows],
  ];
}
