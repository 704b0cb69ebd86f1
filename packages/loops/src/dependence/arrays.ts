// Guesses which accesses belong to one array, so that the guard checks a few ranges and not every pair of accesses.
// A wrong guess only makes the guard fail.
import { type ByteRange, conditions, type Facts, Polynomial, stridesOf } from "@reknit/analysis";
import type { AccessPattern } from "../iterations/patterns.js";
import type { Bytes, Speculation } from "../version/speculation.js";
import { RowTable } from "./row-tables.js";

/** Bytes that hold the footprints of neighbouring accesses. */
export interface Hull {
  bytes: Bytes;
  /** The terms of its addresses that look like a pointer. Zero for a static array. */
  readonly pointer: Polynomial;
  readonly table?: RowTable;
}

const MAX_STEPS_APART = 8n;
/** Fields this close belong to one object, so no array lies between them. */
const NEAR_BYTES = 16n;

export class Arrays {
  readonly hulls: Hull[] = [];
  readonly #hullsByPattern = new Map<AccessPattern, Hull>();

  /** Obliges the guard to check what the hulls rest on, but not that they are in bounds. */
  constructor(
    speculation: Speculation,
    patterns: readonly AccessPattern[],
    private readonly facts: Facts,
  ) {
    const sizes = new Set(
      patterns.flatMap((each) => stridesOf(each).flatMap(({ leaves }) => leaves.map(({ key }) => key))),
    );
    const byPointer = new Map<string, Hull[]>();
    // Tables come first, so that an access to one fixed row can join its own.
    for (const pattern of patterns.toSorted((a, b) => Number(!a.rowBase) - Number(!b.rowBase))) {
      const { footprint, rowBase } = pattern;
      const { memory, start, end } = footprint;
      speculation.require(footprint.when);
      const pointer = Polynomial.sum(
        start.terms.filter(
          ({ coefficient, factors: [atom, ...others] }) =>
            coefficient === 1n && atom?.kind === "value" && others.length === 0 && !sizes.has(atom.key),
        ),
      );
      const alike = byPointer.get(pointer.key) ?? [];
      byPointer.set(pointer.key, alike);
      const candidates =
        rowBase === undefined && !pointer.equals(0)
          ? [...(byPointer.get("0") ?? []).filter(({ table }) => table), ...alike]
          : alike;
      const takes = (each: Hull): boolean =>
        each.table
          ? each.table.add(pattern, each.pointer.equals(pointer) ? Polynomial.zero : pointer)
          : !rowBase && this.#widen(each, pattern);
      let hull = candidates.find((each) => each.bytes.memory === memory && takes(each));
      if (hull === undefined) {
        hull = { bytes: { memory, start, end }, pointer, table: rowBase && new RowTable(speculation, pattern) };
        alike.push(hull);
        this.hulls.push(hull);
      }
      this.#hullsByPattern.set(pattern, hull);
    }
    for (const hull of this.hulls) hull.bytes = hull.table?.finish() ?? hull.bytes;
  }

  hullOf(pattern: AccessPattern): Hull {
    return this.#hullsByPattern.get(pattern) as Hull;
  }

  #widen(hull: Hull, pattern: AccessPattern): boolean {
    const { memory, start, end } = hull.bytes;
    const { footprint, instruction } = pattern;
    const size = (polynomial: Polynomial): bigint =>
      polynomial.evaluate() < 0n ? -polynomial.evaluate() : polynomial.evaluate();
    const near =
      MAX_STEPS_APART *
      stridesOf(pattern).reduce((sum, stride) => sum + size(stride), BigInt(instruction.op.accessBytes));
    if (size(start.minus(footprint.start)) > near || size(end.minus(footprint.end)) > near) return false;
    const [starts, ends] = [this.#sorted(start, footprint.start), this.#sorted(end, footprint.end)];
    if (starts === undefined || ends === undefined) return false;
    hull.bytes = { memory, start: starts[0], end: ends[1] };
    return true;
  }

  #sorted(a: Polynomial, b: Polynomial): [Polynomial, Polynomial] | undefined {
    if (this.facts.proves(conditions.atLeast(b, a))) return [a, b];
    return this.facts.proves(conditions.atLeast(a, b)) ? [b, a] : undefined;
  }
}

/** Whether two pointers have a term in common, or both arrays are static. */
export function areRelated({ pointer: a }: Hull, { pointer: b }: Hull): boolean {
  return a.equals(b) || a.terms.some(({ key }) => b.terms.some((term) => term.key === key));
}

export function keyOf({ memory, start, end }: ByteRange): string {
  return `${memory.index} ${start.key} ${end.key}`;
}

/** Covers with one range those whose ends differ by constants, and that leave a gap of at most `near` bytes. */
export function joinRanges(ranges: readonly Bytes[], near: bigint = NEAR_BYTES): Bytes[] {
  const joined: Bytes[] = [];
  for (const range of ranges) {
    let whole = range;
    for (let at = joined.length - 1; at >= 0; at--) {
      const { memory, start, end, rows } = joined[at];
      const [early, late] = [start.minus(whole.start).constant, end.minus(whole.end).constant];
      if (memory !== whole.memory || rows !== whole.rows || early === undefined || late === undefined) continue;
      const gaps = [start.minus(whole.end).constant ?? early, whole.start.minus(end).constant ?? -early];
      if (gaps.some((gap) => gap > near)) continue;
      whole = { memory, rows, start: early < 0n ? start : whole.start, end: late > 0n ? end : whole.end };
      joined.splice(at, 1);
    }
    joined.push(whole);
  }
  return joined;
}
