import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Finding, formatSummary, mergeSummaries, parseSummary } from "@reknit/fuzz";
import { Failure, inFile } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { fileFailure } from "../files/system-error.js";
import { makeFolder, type Output, writeOutputs } from "../files/write-output.js";
import { shellWord } from "../shell.js";
import { findGaps, type Part } from "./shards.js";

function read(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw fileFailure("read", path, error);
  }
}

/**
 * Writes one summary for the shards' folders, with the smallest reproducer of each finding beside it. If a shard is
 * missing or unfinished it fails, but only after that, so that the others' findings are kept.
 */
export function mergeShards(sources: readonly string[], out: string): void {
  const texts = new Map<Finding["after"], string>();
  const parts = sources.map((source): Part => {
    const path = source.endsWith(".json") ? source : join(source, "summary.json");
    const summary = inFile(path, () => parseSummary(read(path)));
    const findings = summary.findings.map((finding): Finding => {
      if (finding.isKnown) return finding;
      // The folder may have been moved since it was written.
      const [name, file] = [basename(finding.file), join(out, basename(finding.file))];
      const replay = finding.replay.replace(shellWord(finding.file), () => shellWord(file));
      texts.set(
        finding.after,
        read(join(dirname(path), name)).replace(finding.replay, () => replay),
      );
      return { ...finding, file, replay };
    });
    return { path, summary: { ...summary, findings } };
  });
  const gaps = findGaps(parts);
  const merged = { ...mergeSummaries(parts.map(({ summary }) => summary)), wasInterrupted: gaps.length > 0 };
  // Shards may have sorted one reproducer under two findings.
  const contents = new Map(merged.findings.map(({ file, after }) => [file, texts.get(after)]));
  const reproducers = [...contents].flatMap(([path, content]): Output[] =>
    content === undefined ? [] : [{ path, content }],
  );
  const path = join(out, "summary.json");
  makeFolder(out);
  checkOutputs(
    parts.map((part) => part.path),
    [{ path, kind: "a summary" }, ...reproducers.map(({ path }) => ({ path, kind: "a reproducer" as const }))],
  );
  writeOutputs([...reproducers, { path, content: `${JSON.stringify(merged, undefined, 2)}\n` }]);
  process.stdout.write(formatSummary(merged));
  if (gaps.length > 0) throw new Failure(2, `the campaign is not complete: ${gaps.join("; ")}`);
  if (merged.failures > 0) process.exitCode = 1;
}
