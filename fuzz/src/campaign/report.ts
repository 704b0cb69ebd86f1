import { printable } from "@reknit/ir-core";
import { type Counts, type Finding, isExcused, type Summary } from "./summary.js";

const WIDTH = 110;
const LEAST_PERCENT = 5;

/** A line for each pass that fired too seldom for a clean campaign to say much about it. */
export function describeIdlePasses({ cases, fired }: Summary): string[] {
  return Object.entries(fired)
    .filter(([, count]) => 100 * count < LEAST_PERCENT * cases)
    .map(
      ([pass, count]) =>
        `${pass} fired in under ${LEAST_PERCENT}% of cases (${count} of ${cases}), so it was hardly tested. ` +
        "Run more cases, set options that make it act on small code, or give it a generator of its own.",
    );
}

/** A summary as text for people. */
export function formatSummary(summary: Summary): string {
  const { cases, failures, seconds, cpuSeconds, seeds, shards, wasInterrupted } = summary;
  const rate = (time: number): string => (time > 0 ? (cases / time).toFixed(0) : "0");
  const lines = [
    `${cases} cases, ${failures} failed${wasInterrupted ? ", interrupted" : ""}; seed ${seeds.join(", ")}` +
      (shards.length > 0 ? `; shard ${shards.join(", ")}` : ""),
    `${seconds.toFixed(1)} s: ${rate(seconds)} cases a second, ${rate(cpuSeconds)} a CPU second`,
    "",
    ...(["generators", "engines", "features", "endings"] as const).flatMap((table) => row(table, summary[table])),
  ];
  for (const [pass, fired] of Object.entries(summary.fired)) {
    lines.push("", `${pass} changed ${fired} cases (${((100 * fired) / Math.max(1, cases)).toFixed(1)}%)`);
    for (const table of ["guards", "applied", "missed"] as const)
      lines.push(...row(`  ${table}`, summary[table][pass]));
  }
  for (const warning of describeIdlePasses(summary)) lines.push("", `warning: ${warning}`);
  for (const finding of summary.findings) lines.push("", ...describeFinding(finding));
  return `${lines.map(printable).join("\n")}\n`;
}

function describeFinding(finding: Finding): string[] {
  const { signature, message, count, isKnown, resembles, file, instructions, replay } = finding;
  const label = isExcused(finding) ? "known" : isKnown ? "known, STILL FAILING" : "FOUND";
  return [
    `${label}: ${signature}, in ${count} case${count === 1 ? "" : "s"}`,
    ...message.split("\n").map((line) => `  ${line}`),
    ...(resembles === undefined ? [] : [`  may be the same fault as ${resembles}`]),
    `  reproducer: ${file} (${instructions} instructions)`,
    `  replay: ${replay}`,
  ];
}

function row(label: string, counts: Counts = {}): string[] {
  const lines: string[] = [];
  for (const [name, count] of Object.entries(counts).sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))) {
    const item = `${name} ${count}`;
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < WIDTH) lines[last] += `, ${item}`;
    else lines.push((last < 0 ? label : "").padEnd(12) + item);
  }
  return lines;
}
