// The stored form of a profile. Every later release must read what this one writes.
import { InputError } from "@reknit/ir-core";

const FORMAT = "reknit-profile";
const VERSION = 1;

/** An operator's offset from the start of its function's body, followed by its counts. */
export type Site = readonly [offset: number, ...counts: number[]];

/** What one function did. */
export interface FunctionProfile {
  readonly index: number;
  readonly name?: string;
  /** Identifies the bytes of its body. */
  readonly hash: string;
  readonly calls: number;
  /** For `if` and `br_if`: how often the condition was nonzero, and zero. */
  readonly branches: readonly Site[];
  /** For `br_table`: a count for each distinct label, in the order of their first mention. */
  readonly tables: readonly Site[];
  /** How often the first operand was chosen, and the second. */
  readonly selects: readonly Site[];
  /** How often a loop was entered, and how many iterations it began. */
  readonly loops: readonly Site[];
}

/** Counts from runs of a module. It is plain data: `JSON.stringify` stores it, and `parseProfile` reads it back. */
export interface Profile {
  readonly format: "reknit-profile";
  readonly version: 1;
  readonly functions: readonly FunctionProfile[];
}

export const siteKinds = ["branches", "tables", "selects", "loops"] as const;
export type SiteKind = (typeof siteKinds)[number];
export type Sites = Record<SiteKind, Site[]>;

export function sitesBy(sitesOf: (kind: SiteKind) => Site[]): Sites {
  return Object.fromEntries(siteKinds.map((kind) => [kind, sitesOf(kind)])) as Sites;
}

export function profileOf(functions: readonly FunctionProfile[]): Profile {
  return { format: FORMAT, version: VERSION, functions };
}

/** Reads a stored profile. Throws `InputError` for anything else. */
export function parseProfile(text: string): Profile {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new InputError("this is not a Reknit profile, or it is cut short: it is not valid JSON");
  }
  return checkProfile(data);
}

export function checkProfile(data: unknown): Profile {
  const { format, version, functions } = (data ?? {}) as Partial<Record<keyof Profile, unknown>>;
  if (format !== FORMAT) throw new InputError("this is not a Reknit profile; make one with `reknit profile`");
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
  return Number.isInteger(value) && (value as number) >= 0;
}

function faultyField(entry: Partial<Record<keyof FunctionProfile, unknown>>): string | undefined {
  if (!isCount(entry.index)) return "index";
  if (entry.name !== undefined && typeof entry.name !== "string") return "name";
  if (typeof entry.hash !== "string") return "hash";
  if (!isCount(entry.calls)) return "calls";
  return siteKinds.find((kind) => {
    const sites = entry[kind];
    const isSite = (site: unknown): boolean =>
      Array.isArray(site) && site.every(isCount) && (kind === "tables" ? site.length > 1 : site.length === 3);
    return !Array.isArray(sites) || !sites.every(isSite);
  });
}

/** The length, and two 32-bit multiplicative hashes that feed each other. It guards against accidents, not forgery. */
export function hashBytes(bytes: Uint8Array): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (const byte of bytes) {
    low = Math.imul(low ^ byte, 0x01000193);
    high = Math.imul((high << 13) | (high >>> 19), 0x85ebca6b) + low;
    low ^= high >>> 15;
  }
  const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, "0");
  return `${bytes.length}-${hex(high)}${hex(low)}`;
}
