import { type BigIntStats, fstatSync, readFileSync, statSync } from "node:fs";
import { Failure } from "../failure.js";
import { type Destination, destinationOf, isSameFile, STANDARD_OUTPUT } from "./destination.js";
import { loadedScripts, mayBeScript } from "./loaded-scripts.js";
import { writing } from "./system-error.js";

export function isBinaryModule(content: Uint8Array): boolean {
  return String.fromCharCode(...content.subarray(0, 4)) === "\0asm";
}

/** What a command can write, and whether an input with this content is a file of the same kind. */
const kinds = {
  "a binary module": isBinaryModule,
  "a reproducer": (content: Buffer) => /^;! case /m.test(content.toString()),
  // Nothing is written unless every input was read as a profile.
  "a sum of profiles": () => true,
  "a profile": () => false,
  remarks: () => false,
  "a source map": () => false,
  "a file of DWARF": () => false,
  "a report": () => false,
  "a summary": (content: Buffer) => content.includes('"wasInterrupted"'),
  "the target's output": () => false,
};

export interface PlannedOutput {
  /** Absent if it was not asked for. */
  readonly path: string | undefined;
  readonly kind: keyof typeof kinds;
}

interface InputFile {
  readonly name: string;
  readonly stats: BigIntStats | undefined;
}

/**
 * Refuses outputs that cannot be written, that name one file twice, or that would replace an input with another kind
 * of file. Standard input and all code loaded so far count as inputs, so call it once the config and the plugins are
 * loaded, and before the work.
 */
export function checkOutputs(
  inputPaths: readonly (string | undefined)[],
  outputs: readonly PlannedOutput[] = [],
): void {
  const inputs = [...inputPaths, "-"].flatMap((path) => (path === undefined ? [] : inputFile(path)));
  refuseAppending(inputs, fstatSync(STANDARD_OUTPUT, { bigint: true }));
  const earlier: Destination[] = [];
  for (const { path, kind } of outputs) {
    if (path === undefined) continue;
    const destination = writing(path, () => destinationOf(path));
    if (earlier.some((other) => collide(other, destination))) {
      throw new Failure(2, `cannot write ${path}: two outputs name this file`);
    }
    earlier.push(destination);
    if (destination.kind === "descriptor") refuseAppending(inputs, destination.stats);
    if (kind === "a binary module" && isStandardOutput(path) && process.stdout.isTTY) {
      throw new Failure(2, "refusing to write a binary to a terminal; redirect it, or give -o a file");
    }
    if (destination.kind !== "file" || destination.stats === undefined) continue;
    const scripts = mayBeScript(destination.path, destination.stats) ? loadedScripts().flatMap(inputFile) : [];
    const input = [...inputs, ...scripts].find(({ stats }) => isSameFile(stats, destination.stats));
    if (input !== undefined && !kinds[kind](writing(path, () => readFileSync(path)))) {
      throw new Failure(2, `cannot write ${path}: that would replace an input (${input.name}) with ${kind}`);
    }
  }
}

/** Whether `path` is `-`, `/dev/stdout`, or any other name for where standard output goes. */
export function isStandardOutput(path: string): boolean {
  const destination = writing(path, () => destinationOf(path));
  return destination.kind === "descriptor" && destination.descriptor === STANDARD_OUTPUT;
}

/** Only a regular file can be lost. One that cannot be found is left for its reader to report. */
function inputFile(path: string): InputFile[] {
  try {
    const stats = path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    return stats.isFile() ? [{ name: path === "-" ? "standard input" : path, stats }] : [];
  } catch {
    return [];
  }
}

function refuseAppending(inputs: readonly InputFile[], redirected: BigIntStats): void {
  const input = inputs.find(({ stats }) => isSameFile(stats, redirected));
  if (input !== undefined) throw new Failure(2, `the output is redirected into an input (${input.name})`);
}

function collide(a: Destination, b: Destination): boolean {
  if (a.kind === "device" && a.stats.isCharacterDevice()) return false;
  return isSameFile(a.stats, b.stats) || (a.kind === "file" && b.kind === "file" && a.path === b.path);
}
