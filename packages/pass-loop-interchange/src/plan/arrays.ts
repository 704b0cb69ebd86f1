// Guesses which accesses belong to one array, so that the guard checks a few ranges and not every pair of accesses.
// A wrong guess only makes the guard fail.
import { type ByteRange, conditions, Polynomial } from "@reknit/analysis";
import type { Nest, Reference } from "../describe/nest.js";

/** A range that holds the footprints of neighbouring accesses. */
export interface Hull {
  range: ByteRange;
  /** The terms of its addresses that look like a pointer. Zero for a static array. */
  readonly pointer: Polynomial;
}

const MAX_STEPS_APART = 8n;

export class Arrays {
  readonly hulls: Hull[] = [];
  readonly #hullsByFootprint = new Map<ByteRange, Hull>();

  constructor(private readonly nest: Nest) {
    const all = [...nest.references, ...nest.hoisted, ...nest.sunk, ...nest.slots];
    const sizes = new Set(all.flatMap(({ strides }) => strides.flatMap(({ leaves }) => leaves.map(({ key }) => key))));
    for (const reference of all) {
      const { footprint } = reference;
      const pointer = Polynomial.sum(
        footprint.start.terms.filter(
          ({ coefficient, factors: [atom, ...others] }) =>
            coefficient === 1n && atom?.kind === "value" && others.length === 0 && !sizes.has(atom.key),
        ),
      );
      let hull = this.hulls.find((each) => each.pointer.equals(pointer) && this.#widen(each, reference));
      if (hull === undefined) {
        hull = { range: footprint, pointer };
        this.hulls.push(hull);
      }
      this.#hullsByFootprint.set(footprint, hull);
    }
  }

  hullOf({ footprint }: Reference): Hull {
    return this.#hullsByFootprint.get(footprint) as Hull;
  }

  #widen(hull: Hull, { footprint, strides, op }: Reference): boolean {
    const { memory, start, end } = hull.range;
    const size = (polynomial: Polynomial): bigint =>
      polynomial.evaluate() < 0n ? -polynomial.evaluate() : polynomial.evaluate();
    const near = MAX_STEPS_APART * strides.reduce((sum, stride) => sum + size(stride), BigInt(op.accessBytes));
    if (
      memory !== footprint.memory ||
      size(start.minus(footprint.start)) > near ||
      size(end.minus(footprint.end)) > near
    )
      return false;
    const [starts, ends] = [this.#sorted(start, footprint.start), this.#sorted(end, footprint.end)];
    if (starts === undefined || ends === undefined) return false;
    hull.range = { memory, start: starts[0], end: ends[1] };
    return true;
  }

  #sorted(a: Polynomial, b: Polynomial): [Polynomial, Polynomial] | undefined {
    if (this.nest.facts.proves(conditions.atLeast(b, a))) return [a, b];
    return this.nest.facts.proves(conditions.atLeast(a, b)) ? [b, a] : undefined;
  }
}

/** Whether two pointers have a term in common, or both arrays are static. */
export function areRelated({ pointer: a }: Hull, { pointer: b }: Hull): boolean {
  return a.equals(b) || a.terms.some(({ key }) => b.terms.some((term) => term.key === key));
}
