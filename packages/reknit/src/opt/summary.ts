import type { OptimizeResult } from "@reknit/driver";
import { printable, type Remark } from "@reknit/ir-core";
import { findConfig } from "../config/load-config.js";
import type { Input } from "../files/read-input.js";
import { describeAssumptions } from "./assumptions.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";

const format = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
const counted = (count: number, noun: string): string => `${format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The config and the assumptions in force, what fired, what was copied, and the bytes before and after. */
export function summarize(input: Input, flags: OptFlags, options: ResolvedOptions, result: OptimizeResult): string {
  const rows: [label: string, text: string][] = [];
  const config = findConfig(flags.config);
  if (config !== undefined) rows.push(["config", printable(config)]);
  const assumptions = describeAssumptions(options, flags);
  if (assumptions.length > 0) rows.push(["assumptions", assumptions.join(", ")]);
  for (const name of new Set(options.passes.map((pass) => pass.name))) {
    rows.push([name, describePass(result.remarks.filter(({ pass }) => pass === name))]);
  }
  rows.push(["functions", describeFunctions(result)], ["bytes", describeSize(input, result.bytes.length)]);
  const width = Math.max(...rows.map(([label]) => label.length)) + 2;
  return rows.map(([label, text]) => `${label.padEnd(width)}${text}\n`).join("");
}

function describePass(remarks: readonly Remark[]): string {
  const applied = remarks.filter(({ kind }) => kind === "applied");
  const missed = remarks.filter(({ kind }) => kind === "missed");
  const functions = new Set(applied.flatMap(({ functionIndex }) => functionIndex ?? [])).size;
  const where = functions === 0 ? "" : ` in ${counted(functions, "function")}`;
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
  return remarks.filter(({ functionIndex, offset, code }) => {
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

function describeSize(input: Input, after: number): string {
  if (input.format !== "wasm") return format(after);
  const before = input.bytes.length;
  const change = ((after / before - 1) * 100).toFixed(1);
  return `${format(before)} -> ${format(after)} (${after >= before ? "+" : ""}${change}%)`;
}
