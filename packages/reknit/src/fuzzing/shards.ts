import type { Summary } from "@reknit/fuzz";
import { groupBy, printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";

export interface Part {
  readonly path: string;
  readonly summary: Summary;
}

/** What the parts lack to be whole campaigns, a line each. Throws if some cases would be counted twice. */
export function findGaps(parts: readonly Part[]): string[] {
  const campaigns = groupBy(
    parts,
    ({ summary: { seeds, fired } }) => `seed ${seeds.join(", ")} (passes: ${Object.keys(fired).join(", ") || "none"})`,
  );
  return [
    ...[...campaigns].flatMap(([name, members]) => missingShards(printable(name), members)),
    ...parts.filter(({ summary }) => !isFinished(summary)).map(({ path }) => `${path} was interrupted or killed`),
  ];
}

/** Every campaign measures its memory as it ends. That also gives away a killed one that claims to be whole. */
function isFinished({ wasInterrupted, workerMemory }: Summary): boolean {
  return !wasInterrupted && workerMemory.length > 0;
}

function missingShards(campaign: string, parts: readonly Part[]): string[] {
  const owners = new Map<number | string, string>();
  let count: number | undefined;
  for (const { path, summary } of parts) {
    // A sum over several seeds was checked when it was made.
    const shards = summary.shards.length > 0 && summary.seeds.length === 1 ? summary.shards : ["1/1"];
    for (const shard of shards) {
      const [, index, total] = (/^(\d{1,6})\/(\d{1,6})$/.exec(shard) ?? []).map(Number);
      if (!(total > 0)) throw new Failure(2, `${path}: "${printable(`${shard}`)}" is not a shard`);
      count ??= total;
      if (total !== count) throw new Failure(2, `${parts[0].path} and ${path} divide ${campaign} differently`);
      // Whole campaigns may share a seed if they draw on different generators.
      const share = total === 1 ? JSON.stringify(Object.entries(summary.generators).sort()) : index % total;
      const owner = owners.get(share);
      if (owner !== undefined)
        throw new Failure(2, `shard ${shard} of ${campaign} is given twice: ${owner} and ${path}`);
      owners.set(share, path);
    }
  }
  if (count === undefined || count === 1) return [];
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !owners.has(index % count));
  return missing.length === 0
    ? []
    : [`${campaign} is missing shard ${missing.map((it) => `${it}/${count}`).join(", ")}`];
}
