import { table } from "../bench/figures.js";
import type { Verdict } from "./claim.js";
import { TRAPS } from "./meaning/execution.js";
import type { Suite } from "./suites.js";

export interface Result {
  readonly suite: Suite;
  readonly name: string;
  readonly verdict: Verdict;
}

export function isFailure({ suite, verdict }: Result): boolean {
  if (verdict.kind === "empty") return !verdict.isExcused;
  return verdict.kind === "undecided" ? suite.isRequired : verdict.kind !== "proved";
}

function describeValue([name, bits]: [string, bigint]): string {
  return `${name} = ${name.startsWith("trap ") ? (TRAPS[Number(bits) - 1] ?? "none") : `0x${bits.toString(16)}`}`;
}

export function describe({ suite, name, verdict }: Result): string {
  const title = `${suite.name}: ${name}`;
  switch (verdict.kind) {
    case "proved":
      return `proved ${title}`;
    case "refuted":
      return `REFUTED ${title}\n  by ${Object.entries(verdict.counterexample).map(describeValue).join(", ")}`;
    case "undecided":
      return `UNPROVED ${title}\n  the solver ran out of steps`;
    case "empty":
      return `UNPROVED ${title}\n  ${verdict.reason}`;
  }
}

export function tabulate(results: readonly Result[]): string {
  const rows = [...new Set(results.map(({ suite }) => suite))].map((suite) => {
    const kinds = results.filter((result) => result.suite === suite).map(({ verdict }) => verdict.kind);
    const [proved, refuted] = ["proved", "refuted"].map((wanted) => kinds.filter((kind) => kind === wanted).length);
    return [suite.name, kinds.length, proved, kinds.length - proved - refuted, refuted];
  });
  return table(["Suite", "Claims", "Proved", "Unproved", "Refuted"], rows);
}
