// What globals and memory are known to hold at some place: a short list, which never changes once made, so that the
// blocks of a function share it.
import type { Location } from "@reknit/analysis";
import type { Block, Edge, Func, Value, ValueType } from "@reknit/ir-core";

/** Older entries give way. A value from further back would cost a register for longer than a load takes. */
const MAX_ENTRIES = 24;
/** A join of more edges, or of more joins in a row, keeps only what all of them agree on. */
const MAX_SOURCES = 4;
const MAX_DEPTH = 2;

/** The bytes at a location are the low bytes of a value. */
export interface Entry {
  readonly location: Location;
  /** The `offset` of the access that showed it. The same location with no greater one cannot trap. */
  readonly offset: number;
  readonly type: ValueType;
  /** Absent until a load needs it, if the paths into a block disagree. */
  value: Value | undefined;
  readonly join?: { readonly edges: readonly Edge[]; readonly sources: readonly Entry[]; readonly depth: number };
  /** It was `first` on entry to a loop that may change it. Whether it is known shows only after the walk. */
  readonly carried?: { readonly header: Block; readonly entries: readonly Edge[]; readonly first: Entry };
}

export type Contents = readonly Entry[];

export const NOTHING: Contents = [];

export function withEntry(contents: Contents, entry: Entry): Contents {
  const entries = contents.slice(contents.length < MAX_ENTRIES ? 0 : 1);
  entries.push(entry);
  return entries;
}

export function without(contents: Contents, isLost: (entry: Entry) => boolean): Contents {
  return contents.some(isLost) ? contents.filter((entry) => !isLost(entry)) : contents;
}

/** The latest entry whose location begins with this one. */
export function latest(contents: Contents, location: Location): Entry | undefined {
  for (let index = contents.length - 1; index >= 0; index--) {
    const entry = contents[index];
    if (entry.location.start === location.start && entry.location.covers(location)) return entry;
  }
  return undefined;
}

/** Whether `materialize` can give its value now. */
export function isAlive({ value, join }: Entry): boolean {
  return value === undefined ? join?.sources.every(isAlive) === true : value.instruction?.isRemoved !== true;
}

/** What holds on each of these edges. If they are all that enter their block, it may take a parameter to say it. */
export function join(edges: readonly Edge[], contentsAfter: (block: Block) => Contents): Contents {
  const all = edges.map((edge) => contentsAfter(edge.block));
  if (all.every((contents) => contents === all[0])) return all[0];
  if (all.some((contents) => contents.length === 0)) return NOTHING;
  const mayAddParam = edges.length <= MAX_SOURCES && edges.length === edges[0].target.incoming.length;
  const joined: Entry[] = [];
  for (const entry of all[0]) {
    const { location, type } = entry;
    const sources: Entry[] = [];
    for (const contents of all) {
      const source = contents.includes(entry) ? entry : latest(contents, location);
      if (source?.type !== type) break;
      sources.push(source);
    }
    if (sources.length < all.length) continue;
    if (sources.every((source) => source === entry)) {
      joined.push(entry);
      continue;
    }
    const offset = sources.reduce((least, source) => Math.min(least, source.offset), Infinity);
    const depth = 1 + sources.reduce((most, source) => Math.max(most, source.join?.depth ?? 0), 0);
    const { value } = entry;
    if (value !== undefined && sources.every((source) => source.value === value)) {
      joined.push({ location, offset, type, value });
    } else if (mayAddParam && depth <= MAX_DEPTH) {
      joined.push({ location, offset, type, value: undefined, join: { edges, sources, depth } });
    }
  }
  return joined;
}

/** An entry's value, with the block parameters that it takes. */
export function materialize(fn: Func, entry: Entry): Value {
  if (entry.value === undefined) {
    const { edges, sources } = entry.join as NonNullable<Entry["join"]>;
    const args = sources.map((source) => materialize(fn, source));
    entry.value = fn.addParam(edges[0].target, entry.type, (edge) => args[edges.indexOf(edge)]);
  }
  return entry.value;
}
