// The arrays that a loop walks. Each trip takes one group of an array's elements, such as a sample or an RGB pixel.
import type { NumberType, Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { type Checking, checkedPlace, drawChecking, rawPlace } from "../toolkit/arrays.js";
import type { Code, Linear } from "../toolkit/code.js";
import type { Element } from "../toolkit/elements.js";
import type { Extent } from "../toolkit/inputs.js";
import type { LoopRange, Stream } from "../toolkit/loops.js";
import type { Place, Site } from "../toolkit/statements.js";
import { widen, widePlace } from "../toolkit/wide.js";

export const parameters = ["a", "b", "c", "n", "k"] as const;

export interface LaneSite extends Site {
  /** Which of a group's like statements is being written. */
  readonly member: number;
}

export interface LaneElement extends Element {
  readonly type: NumberType;
  readonly isSigned: boolean;
}

function integer(type: "i32" | "i64", bits: 8 | 16 | 32, sign: "s" | "u"): LaneElement {
  const [load, store] = [`${type}.load${bits}_${sign}`, `${type}.store${bits}`] as Element["load"][];
  return { type, bytes: bits / 8, load, store, isSigned: sign === "s" };
}

function whole(type: NumberType, bytes: number): LaneElement {
  return { type, bytes, load: `${type}.load`, store: `${type}.store`, isSigned: true };
}

function drawLaneElement(random: Random): LaneElement {
  return random.weighted([
    [7, whole("i32", 4)],
    [10, integer("i32", 8, "u")],
    [3, integer("i32", 8, "s")],
    [6, integer("i32", 16, "s")],
    [3, integer("i32", 16, "u")],
    [3, whole("i64", 8)],
    [7, whole("f32", 4)],
    [4, whole("f64", 8)],
    [0.5, integer("i64", 32, "u")],
    [0.5, integer("i64", 32, "s")],
    [0.4, integer("i64", 8, "u")],
    [0.4, integer("i64", 16, "s")],
  ]);
}

export interface Walk {
  readonly element: LaneElement;
  /** The elements in a group. */
  readonly group: number;
  readonly direction: 1 | -1;
  /** The elements that accesses reach, counted from a group's first: `low` up to but not including `high`. */
  readonly reach: { low: number; high: number };
}

export class Arrays {
  /** What most of the arrays hold. */
  readonly element: LaneElement;
  readonly walks: readonly Walk[];
  /** Present if the arrays are a safe language's. Loops then step through indices, and not addresses. */
  readonly checking: Checking | undefined;
  readonly isWide: boolean;
  #pointers: { readonly variable: Variable; readonly step: number }[] | undefined;

  constructor(
    random: Random,
    readonly code: Code,
    { isStraight, isWide }: { isStraight: boolean; isWide: boolean },
  ) {
    this.isWide = isWide;
    this.element = drawLaneElement(random.part("element"));
    this.checking = random.chance(0.12) && !isWide ? drawChecking(random.part("checking")) : undefined;
    const perVector = 16 / this.element.bytes;
    const group = isStraight
      ? random.pick([perVector, perVector, perVector, Math.min(16, 2 * perVector), perVector + 1, 4, 3])
      : random.pick([1, 1, 1, 1, 1, 1, 1, 2, 3, 4]);
    const isMixed = random.chance(0.45);
    this.walks = random.list("walks", random.chance(0.12) ? 1 : 2, 3, (choice) => ({
      element: isMixed && choice.chance(0.5) ? drawLaneElement(choice.part("element")) : this.element,
      group: !isStraight && choice.chance(group > 1 ? 0.4 : 0.04) ? choice.pick([1, 1, 1, 2, 3, 4]) : group,
      direction: choice.chance(0.06) && this.checking === undefined ? -1 : 1,
      reach: { low: 0, high: 0 },
    }));
  }

  param(name: (typeof parameters)[number]): Value {
    return this.code.params[parameters.indexOf(name)];
  }

  /** Usually the first array is written and the others are read. */
  pick(random: Random, use: "read" | "write"): number {
    const last = this.walks.length - 1;
    if (random.chance(0.15)) return random.int(0, last);
    return use === "write" ? 0 : random.int(Math.min(1, last), last);
  }

  /** An element of this trip's group or of a neighbouring one. Most follow the site's member. */
  place(random: Random, array: number, use: "read" | "write"): Place {
    const { element, group, reach } = this.walks[array];
    // Neighbours in a checked array have checks that fail an iteration apart.
    const isShifted = random.chance(use === "read" ? (this.checking ? 0.6 : 0.15) : 0.03);
    const drawn = isShifted ? random.pick([1, -1, 1, 2, -1, 3, 4, -4, 8, 16]) : 0;
    const shift = group * (this.checking ? Math.abs(drawn) : drawn);
    const turn = group > 1 && random.chance(use === "read" ? 0.4 : 0.1) ? random.int(0, group - 1) : 0;
    const order = use === "read" && group > 1 ? random.pick([1, 1, 1, 0, 0, 0, group - 1]) : 1;
    reach.low = Math.min(reach.low, shift);
    // The array may end with the last element that is touched, short of a whole group.
    const at = (site: Site): Place => {
      const position = shift + ((order * (site as LaneSite).member + turn) % group);
      reach.high = Math.max(reach.high, position + 1);
      return this.#placeAt(array, position);
    };
    return {
      type: element.type,
      address: (site) => at(site).address(site),
      load: (site) => at(site).load(site),
      store: (site, value) => at(site).store(site, value),
    };
  }

  starts(): Linear[] {
    return this.streams().map(({ start }) => start);
  }

  streams(): Stream[] {
    return this.walks.map(({ group }, array) =>
      this.checking
        ? { start: { term: 0, offset: 0 }, stride: group }
        : { start: { term: this.code.params[array], offset: 0 }, stride: this.#stride(array) },
    );
  }

  /** Gives a wide loop `i64` pointers that move, in place of addresses computed from its index. */
  startPointers({ from, to }: LoopRange, isDescending: boolean): void {
    const { code } = this;
    const first = widen(code, isDescending ? code.sub(to, 1) : from);
    this.#pointers = this.walks.map((_, array) => ({
      variable: code.local(this.#wideAddress(array, first), "p"),
      step: (isDescending ? -1 : 1) * this.#stride(array),
    }));
  }

  endTrip(): void {
    const { code } = this;
    for (const { variable, step } of this.#pointers ?? []) {
      code.set(variable, code.apply("i64.add", code.get(variable), code.i64(step)));
    }
  }

  /** The bytes of an array that these trips touch. */
  extent(array: number, from: number, trips: number): Extent {
    const { element, reach } = this.walks[array];
    const ends = [from, from + Math.max(0, trips - 1)].map((index) => Math.imul(index, this.#stride(array)));
    return { low: Math.min(...ends) + reach.low * element.bytes, high: Math.max(...ends) + reach.high * element.bytes };
  }

  #stride(array: number): number {
    const { element, group, direction } = this.walks[array];
    return direction * group * element.bytes;
  }

  #wideAddress(array: number, index: Value): Value {
    const { code } = this;
    const base = code.apply("i64.extend_i32_u", code.params[array]);
    return code.apply("i64.add", base, code.apply("i64.mul", index, code.i64(this.#stride(array))));
  }

  #placeAt(array: number, position: number): Place {
    const { code, checking } = this;
    const { element } = this.walks[array];
    const moved = ({ streams }: Site, by: number): Linear => ({
      ...streams[array],
      offset: streams[array].offset + by,
    });
    if (checking) return checkedPlace(code, checking, element, code.params[array], (site) => moved(site, position));
    const bytes = position * element.bytes;
    if (!this.isWide) return rawPlace(code, element, (site) => moved(site, bytes));
    const offset = code.usesOffsets ? Math.max(0, bytes) : 0;
    const address = ({ wideIndices = [] }: Site): Value => {
      const start = this.#pointers
        ? code.get(this.#pointers[array].variable)
        : this.#wideAddress(array, wideIndices[0]);
      return bytes === offset ? start : code.apply("i64.add", start, code.i64(bytes));
    };
    return widePlace(code, element, address, offset);
  }
}
