import { type Location, parse } from "@humanwhocodes/momoa";
import { InputError } from "@reknit/ir-core";
import * as v from "valibot";
import { FORMAT, type Profile, siteKinds, VERSION } from "./format.js";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A list of sites, each an offset and as many counts as `fits` accepts. */
function sites(fits: (counts: number) => boolean): v.GenericSchema<number[][]> {
  const hasCounts = ({ length }: number[]): boolean => length > 1 && fits(length - 1);
  return v.array(v.pipe(v.array(count), v.check(hasCounts)));
}
const twoWay = sites((counts) => counts === 2);

const schema = v.object({
  version: v.literal(VERSION),
  functions: v.array(
    v.object({
      index: count,
      name: v.optional(v.string()),
      hash: v.pipe(v.string(), v.regex(/^\d{1,9}-[\da-f]{16}$/)),
      calls: count,
      branches: twoWay,
      tables: sites(() => true),
      selects: twoWay,
      loops: twoWay,
      targets: v.optional(sites((counts) => counts % 2 === 1)),
    }),
  ),
});

/** Reads a stored profile. Throws `InputError` for anything else, with the line or the field at fault. */
export function parseProfile(stored: string): Profile {
  if (typeof stored !== "string") throw new InputError("parseProfile takes the profile's text, as a string");
  const text = stored.replace(/^\uFEFF/, "");
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    refuseText(text);
    throw error;
  }
  return checkProfile(data);
}

/** `JSON.parse` says where it gave up only for some faults, and each engine in its own words. */
function refuseText(text: string): void {
  const subject = text.includes(FORMAT) ? "the profile is damaged" : "this is not a Reknit profile in UTF-8";
  try {
    // No JSON holds this character, so text that is only cut short fails there.
    parse(`${text}\0`);
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(`${subject}: it is nested too deeply`);
    const { offset, line, column } = error as Location;
    const fault = offset === text.length ? "it is cut short" : "it stops being JSON";
    throw new InputError(`${subject}: ${fault}`, { line, column });
  }
}

export function checkProfile(data: unknown): Profile {
  const { format, version } = (data ?? {}) as Partial<Record<keyof Profile, unknown>>;
  if (format !== FORMAT) throw new InputError(`this is not a Reknit profile: its format field is not "${FORMAT}"`);
  if (v.is(count, version) && version > VERSION) {
    throw new InputError(`the profile has version ${version}, and this release reads up to ${VERSION}; update Reknit`);
  }
  const [issue] = v.safeParse(schema, data, { abortEarly: true }).issues ?? [];
  const field = issue ? v.getDotPath(issue)?.replace(/\.(\d+)/g, "[$1]") : findMisplacedSite(data as Profile);
  if (field !== undefined) throw new InputError(`the profile is damaged: ${field} is missing or invalid`);
  return data as Profile;
}

/** Each site has an offset of its own within the body, whose length begins the hash. */
function findMisplacedSite({ functions }: Profile): string | undefined {
  for (const [position, entry] of functions.entries()) {
    const length = Number.parseInt(entry.hash, 10);
    for (const kind of [...siteKinds, "targets" as const]) {
      const offsets = new Set<number>();
      for (const [at, [offset]] of (entry[kind] ?? []).entries()) {
        if (offset >= length || offsets.has(offset)) return `functions[${position}].${kind}[${at}]`;
        offsets.add(offset);
      }
    }
  }
  return undefined;
}
