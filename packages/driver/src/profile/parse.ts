import { InputError, type InputPlace } from "@reknit/ir-core";
import { FORMAT, type FunctionProfile, type Profile, type SiteKind, siteKinds, VERSION } from "./format.js";
import { findJsonFault } from "./json-fault.js";

/** Reads a stored profile. Throws `InputError` for anything else, with the line or the field at fault. */
export function parseProfile(stored: string): Profile {
  if (typeof stored !== "string") throw new InputError("parseProfile takes the profile's text, as a string");
  const text = stored.replace(/^\uFEFF/, "");
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    const position = findJsonFault(text);
    const fault = position === text.length ? "it is cut short" : "it stops being JSON";
    const subject = text.includes(FORMAT) ? "the profile is damaged" : "this is not a Reknit profile in UTF-8";
    throw new InputError(`${subject}: ${fault}`, placeOf(text, position));
  }
  return checkProfile(data);
}

function placeOf(text: string, position: number): InputPlace {
  const lines = text.slice(0, position).split("\n");
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

export function checkProfile(data: unknown): Profile {
  const { format, version, functions } = (data ?? {}) as Partial<Record<keyof Profile, unknown>>;
  if (format !== FORMAT) throw new InputError(`this is not a Reknit profile: its format field is not "${FORMAT}"`);
  if (isCount(version) && version > VERSION) {
    throw new InputError(`the profile has version ${version}, and this release reads up to ${VERSION}; update Reknit`);
  }
  if (version !== VERSION) throw damaged("version");
  if (!Array.isArray(functions)) throw damaged("functions");
  for (const [position, entry] of functions.entries()) {
    const field = faultyField(entry ?? {});
    if (field !== undefined) throw damaged(`functions[${position}].${field}`);
  }
  return data as Profile;
}

function damaged(field: string): InputError {
  return new InputError(`the profile is damaged: ${field} is missing or invalid`);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function faultyField(entry: Partial<Record<keyof FunctionProfile, unknown>>): string | undefined {
  if (!isCount(entry.index)) return "index";
  if (entry.name !== undefined && typeof entry.name !== "string") return "name";
  const size = typeof entry.hash === "string" ? /^(\d{1,9})-[\da-f]{16}$/.exec(entry.hash)?.[1] : undefined;
  if (size === undefined) return "hash";
  if (!isCount(entry.calls)) return "calls";
  for (const kind of entry.targets === undefined ? siteKinds : [...siteKinds, "targets" as const]) {
    const sites = entry[kind];
    if (!Array.isArray(sites)) return kind;
    const offsets = new Set<number>();
    for (const [position, site] of sites.entries()) {
      if (!isSite(site, kind) || site[0] >= Number(size) || offsets.has(site[0])) return `${kind}[${position}]`;
      offsets.add(site[0]);
    }
  }
  return undefined;
}

function isSite(site: unknown, kind: SiteKind | "targets"): site is number[] {
  if (!Array.isArray(site) || !site.every(isCount) || site.length < 2) return false;
  return kind === "tables" || (kind === "targets" ? site.length % 2 === 0 : site.length === 3);
}
