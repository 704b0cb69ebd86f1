import { type Program, startProgram, type WasiOptions } from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { inFile } from "../failure.js";
import { readBytes } from "../files/read-input.js";
import type { Prepared, RunFlags } from "./prepare.js";

/** What the command line says of a WASI program's world. Every command that runs a module takes it from here. */
export async function readWasiOptions(path: string, args: readonly string[], flags: RunFlags): Promise<WasiOptions> {
  return {
    args: [path, ...args],
    stdin: flags.stdin === undefined ? undefined : await readBytes(flags.stdin),
    env: Object.fromEntries(flags.env ?? []),
    folders: Object.fromEntries(flags.dir ?? []),
  };
}

/** Instantiates a module, and warns of the imports that get stubs. */
export function start(path: string, { engine, module }: Prepared, wasi: WasiOptions): Program {
  const program = inFile(path, () => startProgram(engine, module, wasi));
  warnOfStubs(program);
  return program;
}

export function warnOfStubs({ stubs }: Program): void {
  const names = stubs.map((entry) => printable(`${entry.module}.${entry.name}`));
  const list = names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
  if (names.length > 0) process.stderr.write(`warning: these imports are stubs that do nothing: ${list}\n`);
}
