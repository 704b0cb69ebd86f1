import type { Export, Instance, MemoryExport, TableExport } from "../api.js";
import { formatOutcome, type Outcome, trapClass } from "../outcome.js";
import { formatValue, quote, toNumber, type Value } from "../values.js";

/** One thing that two runs disagree on. */
export interface Difference {
  readonly aspect: "outcome" | "output" | "files" | "host-calls" | "exports" | "memory" | "global" | "table";
  /** What each side did, the first side first. */
  readonly message: string;
}

export interface Strictness {
  readonly exactNans: boolean;
  readonly exactTraps: boolean;
}

export const memoryChunk = 1 << 20;

/** Values count as the same if this gives the same text. */
export function describeValue(value: Value, { exactNans }: Strictness): string {
  const isAnyNan = !exactNans && value.type !== "ref" && Number.isNaN(toNumber(value));
  return isAnyNan ? `${value.type}:nan` : formatValue(value);
}

function sameValue(a: Value, b: Value, strictness: Strictness): boolean {
  return describeValue(a, strictness) === describeValue(b, strictness);
}

function sameValues(a: readonly Value[], b: readonly Value[], strictness: Strictness): boolean {
  return a.length === b.length && a.every((value, index) => sameValue(value, b[index], strictness));
}

function sameOutcome(a: Outcome, b: Outcome, strictness: Strictness): boolean {
  if (a.kind === "returned" && b.kind === "returned") return sameValues(a.values, b.values, strictness);
  if (a.kind === "threw" && b.kind === "threw") return a.tag === b.tag && sameValues(a.payload, b.payload, strictness);
  if (a.kind === "trapped" && b.kind === "trapped" && !strictness.exactTraps)
    return trapClass(a.trap) === trapClass(b.trap);
  return formatOutcome(a) === formatOutcome(b);
}

export function outcomeDifference(a: Outcome, b: Outcome, strictness: Strictness): Difference | undefined {
  if (sameOutcome(a, b, strictness)) return undefined;
  return { aspect: "outcome", message: `the first ${formatOutcome(a)}, the second ${formatOutcome(b)}` };
}

/** Where two streams of bytes first differ, with the text around that place. `stream` names them in the message. */
export function outputDifference(stream: string, outputs: readonly Uint8Array[]): Difference | undefined {
  const [a, b] = outputs.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length));
  if (a.equals(b)) return undefined;
  let [at, line, lineStart] = [0, 1, 0];
  for (; a[at] === b[at]; at++) if (a[at] === 0x0a) [line, lineStart] = [line + 1, at + 1];
  const [left, right] = [a, b].map((bytes) => {
    const end = Math.min(bytes.indexOf(0x0a, at) + 1 || bytes.length, at + 30);
    return quote(bytes.toString("utf8", Math.max(lineStart, at - 30), end));
  });
  return { aspect: "output", message: `${stream} at line ${line}, byte ${at}, is ${contrast(left, right)}` };
}

/** Compares every memory, global and table that the first instance exports. The second may export more. */
export function stateDifference(
  a: Instance | undefined,
  b: Instance | undefined,
  strictness: Strictness,
): Difference | undefined {
  for (const [name, item] of a?.exports ?? []) {
    const difference = exportDifference(name, item, b?.exports.get(name), strictness);
    if (difference) return difference;
  }
  return undefined;
}

function exportDifference(
  name: string,
  a: Export,
  b: Export | undefined,
  strictness: Strictness,
): Difference | undefined {
  const found = (aspect: Difference["aspect"], detail: string | undefined): Difference | undefined =>
    detail === undefined ? undefined : { aspect, message: `${a.kind} ${quote(name)} ${detail}` };
  if (a.kind === "memory" && b?.kind === "memory") return found("memory", memoryDifference(a, b));
  if (a.kind === "table" && b?.kind === "table") return found("table", tableDifference(a, b, strictness));
  if (a.kind === "global" && b?.kind === "global")
    return found("global", valueDifference(a.get(), b.get(), strictness));
  if (a.kind !== b?.kind) return found("exports", "is missing from the second");
  const retyped = "signature" in a && "signature" in b && JSON.stringify(a.signature) !== JSON.stringify(b.signature);
  return found("exports", retyped ? "has another signature in the second" : undefined);
}

function valueDifference(a: Value, b: Value, strictness: Strictness): string | undefined {
  return sameValue(a, b, strictness) ? undefined : `is ${contrast(formatValue(a), formatValue(b))}`;
}

function memoryDifference(a: MemoryExport, b: MemoryExport): string | undefined {
  const size = a.byteLength();
  if (size !== b.byteLength()) return `has ${contrast(`${size} bytes`, b.byteLength())}`;
  for (let start = 0; start < size; start += memoryChunk) {
    const [left, right] = [a, b].map((memory) => memory.read(start, Math.min(memoryChunk, size - start)));
    if (Buffer.compare(left, right) === 0) continue;
    const at = left.findIndex((byte, index) => byte !== right[index]);
    const hex = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(at, at + 8)).toString("hex");
    return `from byte ${start + at} holds ${contrast(hex(left), hex(right))}`;
  }
  return undefined;
}

function tableDifference(a: TableExport, b: TableExport, strictness: Strictness): string | undefined {
  const size = a.size();
  if (size !== b.size()) return `has ${contrast(`${size} elements`, b.size())}`;
  for (let index = 0; index < size; index++) {
    const difference = valueDifference(a.get(index), b.get(index), strictness);
    if (difference) return `at ${index} ${difference}`;
  }
  return undefined;
}

export function contrast(first: string, second: string | number): string {
  return `${first} in the first, ${second} in the second`;
}
