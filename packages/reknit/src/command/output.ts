// Compares what two runs of a command printed, leaving out what says nothing of the module.
import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import { outputDifference } from "@reknit/engines";
import type { CommandRun } from "./user-command.js";

type Mask = (text: string) => string;

/** Something that may change from one run to the next. Each level also leaves out what those before it do. */
export interface Leniency {
  readonly subject: string;
  readonly mask: Mask;
}

const TIMES = [
  // node --test
  /duration_ms:? [\d.]+/g,
  // The summaries of vitest and jest
  /^ *(?:Start at|Duration|Time:) .*/gm,
  // A test's own time, which some runners print only if it is long, and console.time
  / ?\(?\b\d+(?:\.\d+)? ?m?s\)?(?=\r?$)/gm,
];

export const leniencies: readonly Leniency[] = [
  {
    subject: "the times that it prints",
    mask: (text) => TIMES.reduce((rest, pattern) => rest.replace(pattern, ""), stripVTControlCharacters(text)),
  },
  { subject: "its times and the order of its lines", mask: (text) => text.split("\n").sort().join("\n") },
];

/** Process numbers in Node's warnings, and the places in a module that a stack trace names. */
function maskPlaces(text: string): string {
  return text
    .replace(/^\(node:\d+\)/gm, "(node)")
    .replace(/(?:^ +at .*\n?)+/gm, (trace) => (trace.includes("wasm://") ? trace.replace(/^ +at .*\n?/gm, "") : trace))
    .replace(/wasm:\/\/\S+/g, "wasm://");
}

/** The first difference that is left after `ignored` and that many of the leniencies. */
export function printedDifference(
  runs: readonly [CommandRun, CommandRun],
  ignored: readonly RegExp[],
  level: number,
): string | undefined {
  const masks: Mask[] = [
    maskPlaces,
    ...ignored.map((pattern) => (text: string) => text.replace(pattern, "")),
    ...leniencies.slice(0, level).map(({ mask }) => mask),
  ];
  const masked = (bytes: Buffer): Buffer => {
    const encoding = isUtf8(bytes) ? "utf8" : "latin1";
    return Buffer.from(
      masks.reduce((text, mask) => mask(text), bytes.toString(encoding)),
      encoding,
    );
  };
  const compare = (name: string, [a, b]: readonly Buffer[]): string | undefined =>
    a.equals(b) ? undefined : outputDifference(name, [masked(a), masked(b)])?.message;
  const [a, b] = runs;
  return compare("standard output", [a.stdout, b.stdout]) ?? compare("standard error", [a.stderr, b.stderr]);
}
