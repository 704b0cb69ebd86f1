// The nests of the benchmark, each a C file that says how to run it, and how they are built and timed.
import { readdirSync } from "node:fs";
import type { EngineName } from "@reknit/engines";
import { compileC, pathBeside, readBeside } from "../../compilers.js";
import { mapValues, timeExports } from "../../timing.js";

/** A timed run makes about this many iterations, or one call with no more than the greater number. */
const ITERATIONS = { least: 4e6, most: 5e7 };
/** However large the matrices, a loop that `m` bounds keeps this many trips. */
const LEAST_COUNT = 13;
const LEAST_ROUNDS = 3;

export interface Nest {
  readonly name: string;
  readonly source: string;
  readonly type: string;
  /** The `n` at which it is compared with compilers. */
  readonly size: number;
  /** The factors of its number of iterations. */
  readonly work: readonly string[];
}

export function readNests(): Nest[] {
  return readdirSync(pathBeside(import.meta.url, "nests")).map((file) => {
    const source = readBeside(import.meta.url, `nests/${file}`);
    const [, type, size, work] = /^\/\/ type: (.*); size: (.*); work: (.*)$/m.exec(source) as RegExpExecArray;
    return { name: file.replace(".c", ""), source, type, size: Number(size), work: work.split(" ") };
  });
}

export function iterationsOf({ work }: Nest, n: number, m: number): number {
  return work.reduce((product, factor) => product * ({ n, m }[factor] ?? Number(factor)), 1);
}

export function countFor(nest: Nest, n: number): number {
  let m = n;
  while (m > LEAST_COUNT && nest.work.includes("m") && iterationsOf(nest, n, m) > ITERATIONS.most) m--;
  return m;
}

/** With `isFixed`, the compiler knows the sizes. `more` is C that goes after the nest. */
export function compileNest(nest: Nest, flags: readonly string[], isFixed: boolean, more = ""): Uint8Array {
  const sizes = isFixed ? [`-DN=${nest.size}`, `-DM=${countFor(nest, nest.size)}`] : [];
  return compileC(readBeside(import.meta.url, "harness.h") + nest.source + more, [
    ...flags,
    `-DT=${nest.type}`,
    ...sizes,
  ]);
}

/**
 * For each size, every round's milliseconds for one call. Sizes at which one call is a long run get `LEAST_ROUNDS`. Throws
 * unless all builds leave the same arrays.
 */
export async function timeNest<Name extends string>(
  nest: Nest,
  builds: Readonly<Record<Name, Uint8Array>>,
  sizes: readonly number[],
  engine: EngineName,
  rounds: number,
): Promise<Record<Name, number[]>[]> {
  const callsAt = (n: number): number => Math.ceil(ITERATIONS.least / (20 + iterationsOf(nest, n, countFor(nest, n))));
  const once = { rounds: 1, compareMemory: false };
  const runs = sizes.flatMap((n) => [
    { ...once, name: "setup", args: [n, countFor(nest, n)] },
    { ...once, name: "run", args: [1] },
    { ...once, name: "checksum" },
    { ...once, name: "run", args: [callsAt(n)], rounds: callsAt(n) > 1 ? rounds : LEAST_ROUNDS },
  ]);
  const times = await timeExports(builds, runs, undefined, engine);
  return sizes.map((n, at) => mapValues(times[4 * at + 3], (own) => own.map((time) => time / callsAt(n))));
}
