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
    merged.set(key, { index, name, hash, calls: add(earlier?.calls ?? 0, calls), ...sites });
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
