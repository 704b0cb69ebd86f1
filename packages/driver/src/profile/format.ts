// The stored form of a profile. Every later release must read what this one writes.

export const FORMAT = "reknit-profile";
export const VERSION = 1;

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
  /** How often an indirect call ran, and then pairs of a table index and how often at least it was the one called. */
  readonly targets?: readonly Site[];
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

/** The length, and two 32-bit multiplicative hashes that feed each other. It guards against accidents, not forgery. */
export function hashBytes(bytes: Uint8Array): string {
  // Each `| 0` keeps the engine from going through floats.
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ bytes[at], 0x01000193);
    high = (Math.imul((high << 13) | (high >>> 19), 0x85ebca6b | 0) + low) | 0;
    low ^= high >>> 15;
  }
  const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, "0");
  return `${bytes.length}-${hex(high)}${hex(low)}`;
}
