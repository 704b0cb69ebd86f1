// The functions of the input and of the output. Addresses count from the contents of the code section, as DWARF's do.
import type { InlinePath, OffsetMap, Origin } from "@reknit/ir-core";
import { Reader } from "./bytes.js";

/** From a function's locals to just past its `end`, or any part of that. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A part of a lowered function, with the origin of its code. */
export interface Stretch extends Range {
  readonly paths: readonly InlinePath[];
}

/** How many items have a key of at most `limit`. The keys must not fall. */
export function countUpTo<Item>(items: readonly Item[], limit: number, keyOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The bodies in a code section. A function is known by its place among them, which is the same in the output. */
export class Bodies {
  readonly ranges: Range[] = [];

  constructor(code: Uint8Array | undefined) {
    const reader = new Reader("the code section", code ?? Uint8Array.of(0));
    for (let left = reader.unsigned(); left > 0; left--) {
      this.ranges.push({ start: reader.skip(reader.unsigned()), end: reader.position });
    }
  }

  /** The function with this address in its body or in the size before that. Dead code's addresses are in none. */
  at(address: number): number | undefined {
    const index = countUpTo(this.ranges, address, ({ end }) => end);
    return address > 0 && index < this.ranges.length ? index : undefined;
  }

  /** The parts of a range that lie in each function. */
  split({ start, end }: Range): (Range & { readonly index: number })[] {
    const parts = [];
    for (let index = this.at(start) ?? Infinity; index < this.ranges.length; index++) {
      const body = this.ranges[index];
      const part = { index, start: Math.max(start, body.start), end: Math.min(end, body.end) };
      if (part.start >= part.end) break;
      parts.push(part);
    }
    return parts;
  }
}

export class CodeMap {
  constructor(
    readonly input: Bodies,
    readonly output: Bodies,
    /** Absent if the code section is the input's. */
    private readonly maps: readonly OffsetMap[] | undefined,
    /** Where the input's code starts in its file, since points count from the start of that. */
    readonly inputOffset: number,
  ) {}

  isLowered(index: number): boolean {
    return this.maps?.[index].kind === "lowered";
  }

  /** The new address of a place in a function that was copied. */
  translate(index: number, address: number): number {
    const position = Math.max(0, address - this.input.ranges[index].start);
    const map = this.maps?.[index];
    const shifts = map?.kind === "copied" ? map.shifts : [];
    const count = countUpTo(shifts, position, ({ from }) => from);
    const distance = count === 0 ? 0 : shifts[count - 1].to - shifts[count - 1].from;
    return this.output.ranges[index].start + position + distance;
  }

  /** All of a lowered function, in order. Its locals come from the start of the original, if it has one. */
  stretches(index: number): Stretch[] {
    const { positions, origins } = (this.maps ?? [])[index] as OffsetMap & { readonly kind: "lowered" };
    const { start, end } = this.output.ranges[index];
    const entry = index < this.input.ranges.length ? this.inputOffset + this.input.ranges[index].start : -1;
    const startOf = (at: number): number => (at < positions.length ? start + positions[at] : end);
    const pathsOf = (origin: Origin): readonly InlinePath[] => (typeof origin === "number" ? [[origin]] : origin);
    return [{ start, end: startOf(0), paths: pathsOf(entry) }].concat(
      origins.map((origin, at) => ({ start: startOf(at), end: startOf(at + 1), paths: pathsOf(origin) })),
    );
  }
}
