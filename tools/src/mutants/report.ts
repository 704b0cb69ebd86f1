import { table } from "../bench/figures.js";
import type { HuntResult } from "./hunt.js";

/** The median and the largest. */
function spread(values: readonly number[], digits: number): string[] {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted[sorted.length >> 1], sorted.at(-1)].map((value) => value?.toFixed(digits) ?? "");
}

/** A section for docs/benchmarks.md, with a row for each package. `results` are by title. */
export function tabulate(results: ReadonlyMap<string, HuntResult>): string {
  const ownerOf = (title: string): string => title.split(":")[0];
  const rows = [...new Set([...results.keys()].map(ownerOf))].map((owner) => {
    const own = [...results].filter(([title]) => ownerOf(title) === owner);
    const findings = own.flatMap(([, result]) => (result.kind === "found" ? [result.finding] : []));
    const seconds = findings.map(({ after }) => after.seconds);
    const sizes = findings.map(({ instructions }) => instructions);
    return [`\`${owner}\``, own.length, findings.length, ...spread(seconds, 1), ...spread(sizes, 0)];
  });
  const header = ["Package", "Planted", "Found", "Median seconds", "Most", "Median instructions", "Most"];
  return `Each bug is planted alone, and a campaign runs until its first finding. The time counts from the campaign's start,
and the instructions are those of the shrunk reproducer, constants aside.

${table(header, rows)}`;
}
