import { mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Finding, mergeSummaries, parseSummary, type Summary } from "@reknit/fuzz";
import { inFile } from "../failure.js";
import { fileFailure } from "../files/system-error.js";
import { type Output, writeOutputs } from "../files/write-output.js";
import { shellWord } from "../shell.js";

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw fileFailure("read", path, error);
  }
}

/** Writes one summary for the shards' folders, with the smallest reproducer of each finding beside it. */
export function mergeShards(sources: readonly string[], out: string): Summary {
  const texts = new Map<Finding["after"], string>();
  const parts = sources.map((source) => {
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
    return { ...summary, findings };
  });
  const merged = mergeSummaries(parts);
  const reproducers = merged.findings.flatMap(({ file, after }): Output[] => {
    const content = texts.get(after);
    return content === undefined ? [] : [{ path: file, content }];
  });
  try {
    mkdirSync(out, { recursive: true });
  } catch (error) {
    throw fileFailure("write", out, error);
  }
  writeOutputs([
    ...reproducers,
    { path: join(out, "summary.json"), content: `${JSON.stringify(merged, undefined, 2)}\n` },
  ]);
  return merged;
}
