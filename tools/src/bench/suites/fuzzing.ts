import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseSummary, type Summary } from "@reknit/fuzz";
import { fuzz } from "../../mutants/hunt.js";
import { table } from "../figures.js";
import type { Suite } from "../suite.js";

const campaigns = [
  { flags: "", seconds: 80 },
  { flags: "--passes loop-interchange", seconds: 30 },
  { flags: "--passes chr", seconds: 30 },
  { flags: "--passes loop-reroll", seconds: 30 },
  { flags: "--passes none --generators graphs", seconds: 30 },
];

function runCampaign(flags: string, seconds: number): Summary {
  const out = mkdtempSync(join(tmpdir(), "reknit-fuzz-"));
  const { status, stderr } = fuzz([...`${flags} --seed 1 --time ${seconds}`.trim().split(" "), "--out", out]);
  if (status !== 0) throw new Error(`the campaign failed, and left its findings in ${out}:\n${stderr}`);
  const summary = parseSummary(readFileSync(join(out, "summary.json"), "utf8"));
  rmSync(out, { recursive: true });
  return summary;
}

function rowOf(
  flags: string,
  { cases, engines, seconds, cpuSeconds, fired, workerMemory }: Summary,
): (string | number)[] {
  const shares = Object.entries(fired).map(([pass, count]) => `${pass} ${Math.floor((100 * count) / cases)}%`);
  const rates = [engines.wasmtime / seconds, engines.wasmtime / cpuSeconds];
  return [flags ? `\`${flags}\`` : "Default", seconds, ...rates, Math.max(...workerMemory), shares.join(", ")];
}

export default {
  title: "Fuzzing",
  async run(progress) {
    const rows = campaigns.map(({ flags, seconds }) => {
      progress(flags || "the default campaign");
      return rowOf(flags, runCampaign(flags, seconds));
    });
    const header = ["Campaign", "Seconds", "Cases a second", "A CPU second", "MiB a worker", "Cases changed"];
    return `Each row is a clean \`reknit fuzz\` campaign on all cores, and counts the cases that ran under wasmtime. Start-up and
warm-up are included. These are plain rates, with no peer.

${table(header, rows)}`;
  },
} satisfies Suite;
