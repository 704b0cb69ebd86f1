// Arguments for a nest. Its loops are run here first, so each array's extent is exact and every call ends soon.
import type { Call, MemoryFill } from "../../case/case.js";
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";
import { drawCount, type Extent, placeExtents } from "../toolkit/inputs.js";
import { bitsOf, evaluate, type IndexType } from "./formulas.js";
import { TABLE } from "./kernels.js";
import { ARRAYS, ELEMENT_BYTES, PARTS, type Part } from "./nest.js";

export const SIZES = ["n", "m", "width", "r", "length"] as const;

const MAX_ITERATIONS = 500;

export interface Nest {
  readonly type: IndexType;
  readonly parts: readonly Part[];
  /** The most trips of a loop. */
  readonly side: number;
  readonly fill: MemoryFill;
}

export function drawCall(random: Random, nest: Nest, isFirst: boolean): Call {
  const { type, side } = nest;
  // One fault at a time, so that the rest of a guard does not hide it.
  const fault = isFirst ? "none" : random.pick(["end", "radius", "alias", "places", "end", "radius", "row", "sizes"]);
  const [n, m] = [0, 1].map(() => (random.chance(0.5) ? drawCount(random, side, fault !== "sizes") : side));
  const [width, length] = [2 * side + random.int(0, 2), isFirst ? 1000 : random.int(side, 3 * side)];
  const sizesWith = (r: bigint): Record<string, bigint> => ({
    ...Object.fromEntries(Object.entries({ n, m, width, length }).map(([name, size]) => [name, BigInt(size)])),
    r,
  });
  const radii = [BigInt(random.int(1, 3))];
  if (fault === "radius") radii.unshift(...random.shuffled(extremeRadii(random, bitsOf(type))));
  let [sizes, extents] = [sizesWith(0n), undefined as Extent[] | undefined];
  for (const r of radii) {
    sizes = sizesWith(r);
    extents = extentsOf(nest, sizes);
    if (extents !== undefined) break;
  }
  if (extents === undefined) [sizes.n, sizes.m, extents] = [0n, 0n, ARRAYS.map(() => ({ low: 0, high: 0 }))];

  const pointers = placeExtents(random.part("places"), extents, ELEMENT_BYTES, fault !== "places");
  const [moved, other] = random.shuffled([...extents.keys()]);
  const near = (): number => ELEMENT_BYTES * random.pick([0, 0, 1, -1, width, width + 1, width - 1]);
  // The array that is only read is the likeliest to be read too far.
  const last = random.chance(0.5) ? 1 : moved;
  if (fault === "end") pointers[last] = PAGE - extents[last].high;
  if (fault === "alias") pointers[moved] = pointers[other] + near();
  const slot = pointers[TABLE] + extents[TABLE].low + ELEMENT_BYTES * random.int(0, 2);
  return {
    name: "run",
    args: [...pointers, ...SIZES.map((name) => (type === "i32" ? Number(sizes[name]) : sizes[name]))],
    writes: fault === "row" ? [{ address: slot, words: [pointers[0] + near()] }] : undefined,
  };
}

/** Where a sum with an index wraps, or no longer fits half the bits. */
function extremeRadii(random: Random, bits: number): bigint[] {
  const [limit, slack] = [1n << BigInt(bits - 1), BigInt(random.pick([0, 0, 1, 2]))];
  const inside = random.pick([limit >> 1n, limit >> BigInt(bits / 2), 2n]) * random.pick([1n, -1n]);
  return [limit - 1n - slack, slack - limit, inside];
}

/** Undefined if the nest would take too long, or go far astray. */
function extentsOf({ type, parts }: Nest, sizes: Readonly<Record<string, bigint>>): Extent[] | undefined {
  const names = { ...sizes };
  const extents = ARRAYS.map(() => ({ low: Infinity, high: -Infinity }));
  let left = MAX_ITERATIONS;
  const visit = (some: readonly Part[]): void => {
    for (const part of some) {
      if ("references" in part) {
        for (const { array, element, part: field } of part.references) {
          const start = ELEMENT_BYTES * Number(evaluate(element, type, names)) + PARTS[field].offset;
          extents[array].low = Math.min(extents[array].low, start);
          extents[array].high = Math.max(extents[array].high, start + PARTS[field].bytes);
        }
        continue;
      }
      const [from, to] = [part.from, part.to].map((bound) => evaluate(bound, type, names));
      const trips = Math.max(0, Number(to - from));
      left -= trips;
      const isInnermost = part.body.every((each) => "references" in each);
      // Subscripts are linear, so an innermost loop's ends will do.
      for (let index = from; index < to && left >= 0; index += isInnermost && index < to - 1n ? to - 1n - index : 1n) {
        names[part.index] = index;
        visit([...part.head, ...part.body]);
      }
      names[part.index] = trips > 0 ? to : from;
      visit(part.head);
    }
  };
  visit(parts);
  const found = extents.map((extent) => (extent.low < extent.high ? extent : { low: 0, high: 0 }));
  return left >= 0 && found.every(({ low, high }) => low > -PAGE && high < PAGE) ? found : undefined;
}
