// The cycles that a statement waits for memory, from the lines that each of two caches has to fetch for it.

import type { Dimension } from "../model/nest.js";
import { bitOf, type Place } from "./work.js";

export const LINE_BYTES = 64;
/** Addresses that differ by a multiple of this compete for the same few places in a cache. */
const WAY_BYTES = 4096;
/** How often a stride that is known only at run time is taken to be such a multiple. */
const CONFLICT_SHARE = 0.25;
/** `lines` survive until an outer loop comes back to them. A `next` line is prefetched, and a `far` one is not. */
const CACHES = [
  { lines: 256, next: 1, far: 2.5 },
  { lines: 4096, next: 2, far: 6 },
] as const;
/** A line that is written is fetched and sent back, and stores leave the core in order. */
const STORE_FACTOR = { next: 1.5, far: 2 };
/** Prefetchers follow this many rows, once each is longer than a few lines. */
const PREFETCHED = { rows: 16, bytes: 4 * LINE_BYTES };

/** One node around a statement. */
export interface Level {
  readonly index: Dimension;
  readonly step: number;
  readonly trips: number;
  /** Its steps are copies or lanes, which follow each other too closely to lose a line. */
  readonly isBlock: boolean;
}

/** Accesses that move together and are less than a line apart are one stream. */
export function streamsOf(places: readonly Place[]): Place[] {
  const streams: Place[] = [];
  for (const place of places.toSorted((a, b) => Number(b.reference.isStore) - Number(a.reference.isStore))) {
    const isBeside = ({ address, strides }: Place): boolean =>
      Math.abs(address - place.address) < LINE_BYTES &&
      strides.every((stride, depth) => stride === place.strides[depth]);
    if (!streams.some(isBeside)) streams.push(place);
  }
  return streams;
}

/** `levels` are innermost first. With `assumesLarge`, a few rows count as many. */
export function memoryCycles(streams: readonly Place[], levels: readonly Level[], assumesLarge: boolean): number {
  let cycles = 0;
  for (const cache of CACHES) {
    for (const hasConflicts of [false, true])
      cycles +=
        (hasConflicts ? CONFLICT_SHARE : 1 - CONFLICT_SHARE) *
        missCycles(streams, levels, cache, hasConflicts, assumesLarge ? 1 : PREFETCHED.rows);
  }
  return cycles;
}

function missCycles(
  streams: readonly Place[],
  levels: readonly Level[],
  cache: (typeof CACHES)[number],
  hasConflicts: boolean,
  followed: number,
): number {
  const states = streams.map(({ reference }) => ({
    rows: 1,
    reach: reference.op.accessBytes,
    crowding: 1,
    isFar: false,
  }));
  for (const { index, step, trips, isBlock } of levels) {
    // Crowded rows have the whole of their few sets, where the others have half of the cache.
    let held = 0;
    for (const { rows, reach, crowding } of states) held += rows * Math.max(reach / LINE_BYTES, crowding / 2, 1);
    for (const [at, state] of states.entries()) {
      const stride = Math.abs(streams[at].strides[index.path.length - 1]) * step;
      const run = Math.max(LINE_BYTES, state.reach);
      if (stride <= run && (isBlock || held <= cache.lines || stride >= LINE_BYTES))
        state.reach += stride * (trips - 1);
      else {
        state.rows *= trips;
        state.isFar ||= stride > run && state.reach <= PREFETCHED.bytes && state.rows > followed;
        const isUnknown = (streams[at].far & bitOf(index)) !== 0;
        const alignment = isUnknown
          ? hasConflicts && streams[at].reference.row === undefined
            ? WAY_BYTES
            : 0
          : stride & -stride;
        state.crowding = Math.max(state.crowding, Math.min(alignment, WAY_BYTES) / LINE_BYTES);
      }
    }
  }
  return states.reduce((sum, { rows, reach, isFar }, at) => {
    const kind = isFar ? "far" : "next";
    return (
      sum +
      rows * Math.max(1, reach / LINE_BYTES) * cache[kind] * (streams[at].reference.isStore ? STORE_FACTOR[kind] : 1)
    );
  }, 0);
}
