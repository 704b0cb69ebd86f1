import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Finding, parseSummary } from "@reknit/fuzz";
import { reknitProgram } from "../packages.js";
import { type ListedMutant, planting } from "./mutant.js";

export type HuntResult =
  | { readonly kind: "found"; readonly finding: Finding }
  /** The campaign found a fault that is there without the mutant too. */
  | { readonly kind: "masked"; readonly finding: Finding }
  | { readonly kind: "survived"; readonly cases: number };

export function fuzz(flags: readonly string[], env: NodeJS.ProcessEnv = {}): { status: number | null; stderr: string } {
  const command = [reknitProgram, "fuzz", ...flags];
  return spawnSync(process.execPath, command, { encoding: "utf8", env: { ...process.env, ...env } });
}

/** Runs a campaign with the mutant planted, until its first finding is shrunk or `flags` end it. */
export function hunt(mutant: ListedMutant, out: string, flags: readonly string[]): HuntResult {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const summaryPath = join(out, "summary.json");
  const { status, stderr } = fuzz(
    [...mutant.campaign, ...flags, "--max-findings", "1", "--out", out],
    planting(mutant, out),
  );
  const summary = existsSync(summaryPath) ? parseSummary(readFileSync(summaryPath, "utf8")) : undefined;
  if (summary === undefined || summary.wasInterrupted || (status !== 0 && status !== 1)) {
    throw new Error(`the campaign for "${mutant.title}" did not finish:\n${stderr}`);
  }
  const [finding] = summary.findings;
  if (finding === undefined) return { kind: "survived", cases: summary.cases };
  const plugins = mutant.campaign.filter((flag, at, all) => flag === "--plugin" || all[at - 1] === "--plugin");
  return { kind: fuzz([...plugins, "--replay", finding.file]).status === 0 ? "found" : "masked", finding };
}
