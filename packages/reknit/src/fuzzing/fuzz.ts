import { randomInt } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type CampaignOptions, formatSummary, runCampaign, type Summary } from "@reknit/fuzz";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { makeFolder, writeOutputs } from "../files/write-output.js";
import { StatusLine } from "../status-line.js";
import { mergeShards } from "./merge.js";
import { chooseChecks, chooseSubjects, replayCommand, type SubjectFlags } from "./subjects.js";

export interface FuzzFlags extends SubjectFlags {
  readonly generators?: readonly string[];
  readonly seed?: number;
  readonly cases?: number;
  readonly time?: number;
  readonly maxFindings?: number;
  readonly shard?: CampaignOptions["shard"];
  readonly threads?: number;
  readonly timeout?: number;
  readonly out?: string;
  readonly corpus?: string;
  readonly known?: readonly string[];
  readonly replay?: readonly string[];
  readonly merge?: readonly string[];
}

const DEFAULT_OUT = "fuzz-out";
/** Longer reproducers are only named. */
const MOST_SHOWN = 60;
const LOG_MILLISECONDS = 30_000;

export async function fuzz(flags: FuzzFlags): Promise<void> {
  const { merge, replay, out = DEFAULT_OUT } = flags;
  if (merge) return mergeShards(merge, out);
  const summary = replay ? await replayFiles(flags) : await campaign(flags, out);
  process.stdout.write(replay ? formatReplay(summary) : formatSummary(summary));
  const fresh = summary.findings.filter(({ isKnown }) => !isKnown);
  const first = fresh.find(({ resembles }) => resembles === undefined) ?? fresh[0];
  if (first && !replay && first.instructions <= MOST_SHOWN) {
    process.stdout.write(`\n${first.file}:\n${readFileSync(first.file, "utf8")}`);
  }
  if (summary.failures > 0) process.exitCode = 1;
}

async function campaign(flags: FuzzFlags, out: string): Promise<Summary> {
  const { seed = randomInt(2 ** 31), cases, time = cases === undefined ? 60 : undefined } = flags;
  if (seed >= 2 ** 32) throw new Failure(2, `--seed must be below ${2 ** 32}`);
  const status = new StatusLine(LOG_MILLISECONDS);
  status.say(`seed ${seed}; writing to ${out}`);
  try {
    return await run(flags, {
      seed,
      cases,
      seconds: time,
      out,
      onProgress: (summary) => status.show(() => describeProgress(summary)),
      onFinding: ({ signature }) => status.say(`found: ${signature}`),
    });
  } finally {
    status.clear();
  }
}

/** Leaves the summary of the campaign that found the reproducers alone. */
async function replayFiles(flags: FuzzFlags): Promise<Summary> {
  const scratch = mkdtempSync(join(tmpdir(), "reknit-"));
  try {
    const summary = await run(flags, { seed: 0, cases: 0, out: flags.out ?? scratch, threads: flags.threads ?? 1 });
    if (summary.cases === 0 && !summary.wasInterrupted) throw new Failure(2, "--replay found no .rir file there");
    return summary;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function formatReplay({ cases, failures, findings }: Summary): string {
  const lines = findings.flatMap(({ file, signature, message }) => [`${file}: ${signature}`, ...message.split("\n")]);
  return `${[...lines, `${cases} replayed, ${failures} failed`].map(printable).join("\n")}\n`;
}

async function run(flags: FuzzFlags, options: Omit<CampaignOptions, "passes">): Promise<Summary> {
  const { generators, shard, threads, corpus, known, replay, maxFindings, timeout, plugin } = flags;
  const passes = (await chooseSubjects(flags)).map(({ name, specifier, options }) => ({ name, specifier, options }));
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.on("SIGINT", abort).on("SIGTERM", abort);
  try {
    return await runCampaign({
      ...{ passes, generators, shard, threads, corpus, known, replay, maxFindings },
      checks: chooseChecks(flags),
      timeoutSeconds: timeout,
      preload: plugin ? [new URL("../register.js", import.meta.url).href] : [],
      signal: stop.signal,
      replayCommand: (file) => replayCommand(file, flags),
      writeFile: (path, content) => writeCampaignFile(path, content, flags),
      ...options,
    });
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

function writeCampaignFile(path: string, content: string, { known = [], replay = [] }: FuzzFlags): void {
  makeFolder(dirname(path));
  checkOutputs([...known, ...replay], [{ path, kind: path.endsWith(".rir") ? "a reproducer" : "a summary" }]);
  writeOutputs([{ path, content }]);
}

function describeProgress({ cases, failures, seconds, fired }: Summary): string {
  const shares = Object.entries(fired).map(([name, count]) => `, ${name} ${Math.round((100 * count) / cases)}%`);
  return `${seconds.toFixed(0)} s: ${cases} cases, ${failures} failed${shares.join("")}`;
}
