import { inspectDebugInfo } from "@reknit/debug-info";
import type { OptimizeResult } from "@reknit/driver";
import { printable, type Remark } from "@reknit/ir-core";
import { findConfig } from "../config/load-config.js";
import type { Input } from "../files/read-input.js";
import type { Output } from "../files/write-output.js";
import { describeAssumptions } from "./assumptions.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";
import { fileAndLine } from "./remarks.js";
import { sizesOf } from "./sizes.js";

/** How many of the places where a pass fired are named. */
const MAX_PLACES = 3;

const format = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
const counted = (count: number, noun: string): string => `${format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The config and the assumptions in force, what fired, the features gained, what was copied, and the bytes before and after. */
export function summarize(
  input: Input,
  flags: OptFlags,
  options: ResolvedOptions,
  result: OptimizeResult,
  companions: readonly Output[],
  isReused: boolean,
): string {
  const rows: [label: string, text: string][] = [];
  const config = findConfig(flags.config);
  if (config !== undefined) rows.push(["config", printable(config)]);
  if (isReused) rows.push(["cache", "reused an earlier result"]);
  else if (result.reusedCount > 0)
    rows.push(["cache", `reused the work on ${counted(result.reusedCount, "function")}`]);
  const assumptions = describeAssumptions(options, flags);
  if (assumptions.length > 0) rows.push(["assumptions", assumptions.join(", ")]);
  for (const name of new Set(options.passes.map((pass) => pass.name))) {
    rows.push([name, describePass(result.remarks.filter(({ pass }) => pass === name))]);
  }
  const features = describeFeatures(result);
  if (features.length > 0) rows.push(["features", features.join("; ")]);
  if (result.coreModules !== undefined) rows.push(["component", counted(result.coreModules.length, "core module")]);
  rows.push(["functions", describeFunctions(result)], ...sizeRows(input, options, result, companions));
  const width = Math.max(...rows.map(([label]) => label.length)) + 2;
  return rows.map(([label, text]) => `${label.padEnd(width)}${text}\n`).join("");
}

function describeFeatures({ gainedFeatures, remarks }: OptimizeResult): string[] {
  const places = remarks.filter(({ kind, code }) => kind === "missed" && code === "needs-simd").length;
  return [
    gainedFeatures.length === 0 ? [] : `the output now needs ${gainedFeatures.join(", ")}`,
    places === 0 ? [] : `--simd would help in at least ${counted(places, "place")}`,
  ].flat();
}

function describePass(remarks: readonly Remark[]): string {
  const applied = remarks.filter(({ kind }) => kind === "applied");
  const missed = remarks.filter(({ kind }) => kind === "missed");
  const functions = new Set(
    applied.flatMap(({ coreModule, functionIndex }) =>
      functionIndex === undefined ? [] : `${coreModule} ${functionIndex}`,
    ),
  ).size;
  const places = [...new Set(applied.flatMap(({ source }) => (source === undefined ? [] : fileAndLine(source))))];
  const named = places
    .slice(0, MAX_PLACES)
    .concat(places.length > MAX_PLACES ? "..." : [])
    .join(", ");
  const where = functions === 0 ? "" : ` in ${counted(functions, "function")}${named && ` (${named})`}`;
  const fired = applied.length === 0 ? "did not fire" : `fired ${counted(changeCount(applied), "time")}${where}`;
  return missed.length === 0
    ? fired
    : `${fired}; ${format(missed.length)} refused (most often: ${commonestCode(missed)})`;
}

/**
 * A pass may say several things about one change. Inlined copies of some code share its offset, so the first code at a
 * place is counted each time that it comes.
 */
function changeCount(remarks: readonly Remark[]): number {
  const firstCodes = new Map<string, string>();
  return remarks.filter(({ functionIndex, offset: byte, source, code }) => {
    const offset = byte ?? (source && JSON.stringify(source));
    const place = `${functionIndex} ${offset}`;
    if (!firstCodes.has(place)) firstCodes.set(place, code);
    return offset === undefined || firstCodes.get(place) === code;
  }).length;
}

function commonestCode(remarks: readonly { readonly code: string }[]): string {
  const counts = new Map<string, number>();
  for (const { code } of remarks) counts.set(code, (counts.get(code) ?? 0) + 1);
  return printable([...counts].sort((a, b) => b[1] - a[1])[0][0]);
}

function describeFunctions({ functionCount, rewritten, copied }: OptimizeResult): string {
  const unchanged = functionCount - rewritten.length - copied.length;
  const reason = copied.length === 0 ? "" : ` (${commonestCode(copied)})`;
  return `${format(rewritten.length)} rewritten, ${format(unchanged)} unchanged, ${format(copied.length)} copied${reason}`;
}

/** A link to a file that was not read stays only if the code is as it was. */
function describeKeptLinks({ bytes, sourceMap, externalDebugInfo }: OptimizeResult): string[] {
  const { sourceMapUrl, externalUrl } = inspectDebugInfo(bytes) ?? {};
  const urls = [sourceMap ? undefined : sourceMapUrl, externalDebugInfo ? undefined : externalUrl];
  return urls.flatMap((url) =>
    url === undefined ? [] : `no copy of "${printable(url)}" was written, but the code is as it was`,
  );
}

/** Debug sections are counted apart, lest their loss read as a saving. */
function sizeRows(
  input: Input,
  { stripDebug }: ResolvedOptions,
  result: OptimizeResult,
  companions: readonly Output[],
): [label: string, text: string][] {
  const before = input.format === "wasm" ? sizesOf(input.bytes) : undefined;
  const after = sizesOf(result.bytes);
  const hasSections = (before?.debug ?? 0) + after.debug > 0;
  const debug = [
    hasSections ? `${before === undefined ? "" : `${format(before.debug)} -> `}${format(after.debug)} bytes` : [],
    hasSections && stripDebug ? "stripped" : [],
    companions.map(({ path }) => `wrote ${printable(path)}`),
    describeKeptLinks(result),
    result.debugLosses.map(({ message }) => message),
  ].flat();
  const bytes = `${describeSize(before?.rest, after.rest)}${hasSections ? ", without debug sections" : ""}`;
  const rows: [string, string][] = [["bytes", bytes]];
  return debug.length === 0 ? rows : [...rows, ["debug", debug.join("; ")]];
}

function describeSize(before: number | undefined, after: number): string {
  if (before === undefined) return format(after);
  const change = ((after / before - 1) * 100).toFixed(1);
  return `${format(before)} -> ${format(after)} (${after >= before ? "+" : ""}${change}%)`;
}
