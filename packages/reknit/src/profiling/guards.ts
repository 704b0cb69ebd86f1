import { type GuardSite, instrumentGuards } from "@reknit/driver";
import { printable } from "@reknit/ir-core";
import { inFile } from "../failure.js";
import { binaryOf } from "../files/binary-of.js";
import { readInput } from "../files/read-input.js";
import { type OptFlags, resolveOptions } from "../opt/flags.js";
import { fileAndLine } from "../opt/remarks.js";
import { readableName } from "../report/names.js";
import type { RunFlags } from "../running/prepare.js";
import { formatTable } from "../running/table.js";
import { count } from "./count.js";

export type GuardsFlags = RunFlags & OptFlags;

export async function reportGuards(path: string, args: readonly string[], flags: GuardsFlags): Promise<void> {
  const options = await resolveOptions(flags);
  const original = binaryOf(await readInput(path));
  const instrumented = inFile(path, () => instrumentGuards(original.bytes, options));
  const { guards, warnings } = instrumented;
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
  if (guards.length === 0) {
    process.stdout.write("With these flags, opt adds no guard.\n");
    return;
  }
  const counting = { original, instrumented, consequence: "so nothing was counted", usesStandardOutput: true };
  const counted = guards.map((guard) => ({ guard, fast: 0, fallback: 0 }));
  for (const counters of await count(counting, args, flags)) {
    for (const [at, each] of counted.entries()) {
      each.fast += counters[2 * at];
      each.fallback += counters[2 * at + 1];
    }
  }
  const ran = counted.filter(({ fast, fallback }) => fast + fallback > 0);
  const rows = ran
    .sort((a, b) => b.fallback - a.fallback || b.fast - a.fast)
    .map(({ guard, fast, fallback }) => [
      // Rounded down, so that 100% means always.
      `${(Math.floor((1000 * fast) / (fast + fallback)) / 10).toFixed(1)}%`,
      fast.toLocaleString("en"),
      fallback.toLocaleString("en"),
      printable(guard.pass ?? ""),
      placeOf(guard),
    ]);
  if (rows.length > 0)
    process.stdout.write(formatTable([["held", "fast", "fallback", "pass", "where"], ...rows], "rrrll"));
  const failing = ran.filter(({ fast, fallback }) => fallback > fast).length;
  process.stdout.write(`${ran.length} of ${guards.length} guards ran, and ${failing} fell back more often than not.\n`);
}

function placeOf({ functionIndex, functionName, offset, source }: GuardSite): string {
  const name = functionName === undefined ? `function ${functionIndex}` : readableName(functionName);
  if (source !== undefined) return `${fileAndLine(source)}: ${name}`;
  return offset === undefined ? name : `${name} at 0x${offset.toString(16)}`;
}
