import { InputError } from "@reknit/ir-core";
import { type FunctionProfile, type Profile, profileOf, type Site, sitesBy } from "./format.js";
import { checkProfile } from "./parse.js";

/** Adds up profiles. Where they come from different builds, each build of a function keeps its own counts. */
export function mergeProfiles(profiles: readonly Profile[]): Profile {
  if (!Array.isArray(profiles)) throw new InputError("mergeProfiles takes a list of profiles");
  const merged = new Map<string, FunctionProfile>();
  for (const entry of profiles.flatMap((profile) => checkProfile(profile).functions)) {
    const { index, name, hash, calls } = entry;
    const key = JSON.stringify([index, hash, name]);
    const earlier = merged.get(key);
    const sites = sitesBy((kind) => addSites(entry, entry[kind].concat(earlier?.[kind] ?? [])));
    const targets = addTargets([...(entry.targets ?? []), ...(earlier?.targets ?? [])]);
    const sum = { index, name, hash, calls: add(earlier?.calls ?? 0, calls), ...sites };
    merged.set(key, targets.length === 0 ? sum : { ...sum, targets });
  }
  return profileOf([...merged.values()].sort((a, b) => a.index - b.index));
}

const add = (a: number, b: number): number => Math.min(a + b, Number.MAX_SAFE_INTEGER);

function addSites({ index }: FunctionProfile, sites: readonly Site[]): Site[] {
  const sums = new Map<number, number[]>();
  for (const [offset, ...counts] of sites) {
    const earlier = sums.get(offset) ?? counts.map(() => 0);
    if (earlier.length !== counts.length) {
      throw new InputError(`the profiles disagree about the branch at offset ${offset} of function ${index}`);
    }
    sums.set(
      offset,
      counts.map((count, way) => add(count, earlier[way])),
    );
  }
  return [...sums].sort(([a], [b]) => a - b).map(([offset, counts]) => [offset, ...counts]);
}

/** The commonest index comes first. */
function addTargets(sites: readonly Site[]): Site[] {
  const sums = new Map<number, { total: number; counts: Map<number, number> }>();
  for (const [offset, total, ...pairs] of sites) {
    const sum = sums.get(offset) ?? { total: 0, counts: new Map<number, number>() };
    sums.set(offset, sum);
    sum.total = add(sum.total, total);
    for (let at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] > 0) sum.counts.set(pairs[at], add(sum.counts.get(pairs[at]) ?? 0, pairs[at + 1]));
    }
  }
  return [...sums]
    .filter(([, { total }]) => total > 0)
    .sort(([a], [b]) => a - b)
    .map(([offset, { total, counts }]) => [
      offset,
      total,
      ...[...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).flat(),
    ]);
}
