// Turns "these two accesses must not meet in such a way" into a condition for the guard.
import {
  type Access,
  type Condition,
  conditions,
  type Dependence,
  type Direction,
  dependenceBetween,
  type Polynomial,
} from "@reknit/analysis";
import { commonLength, type Nest, type Reference } from "../describe/nest.js";
import { Refusal } from "../refusal.js";
import { isPlausible } from "../samples.js";
import { Arrays, areRelated } from "./arrays.js";

const MAX_DEPENDENCE_TESTS = 600;

/** `distance` is known only where the addresses could be compared. */
export type Harm = (vector: readonly Direction[], distance?: (depth: number) => bigint | undefined) => boolean;

/** It is met if `apart` holds, or else if `compared` does. */
export interface Need {
  /** Needs with the same key have the same `apart`. */
  readonly key: string;
  readonly apart: Condition;
  readonly compared: Condition;
}

export class Hazards {
  readonly arrays: Arrays;
  readonly #dependences = new Map<string, Dependence>();
  readonly #plausible = new Map<Condition, boolean>();

  constructor(private readonly nest: Nest) {
    this.arrays = new Arrays(nest);
  }

  /** What rules the harm out, or undefined if nothing that could be expected to hold does. */
  avoid(a: Reference, b: Reference, isHarmful: Harm): Need[] | undefined {
    const anyWay = Array<Direction>(commonLength(a.statement.levels, b.statement.levels)).fill("*");
    if (!isHarmful(anyWay)) return [];
    const [first, second] = [this.arrays.hullOf(a), this.arrays.hullOf(b)];
    const isOneArray = areRelated(first, second);
    let apart = conditions.apart(first.range, second.range);
    if (apart === conditions.always) return [];

    let compared: Condition = conditions.never;
    if (isOneArray) {
      apart = conditions.apart(a.footprint, b.footprint);
      if (!isPlausible(apart, this.nest.typical)) apart = conditions.never;
      compared = this.#compare(a, b, isHarmful);
    } else if (!first.pointer.equals(0) && !second.pointer.equals(0) && sameStrides(a, b)) {
      // A caller may pass one array for both, to work in place.
      const gap = first.pointer.minus(second.pointer);
      const [same] = [gap, gap.times(-1)].sort((x, y) => Number(y.terms[0].coefficient - x.terms[0].coefficient));
      compared = conditions.all([conditions.equal(same, 0), this.#compare(a, b, isHarmful, gap)]);
    }
    if (apart === conditions.never && compared === conditions.never) return undefined;
    const key = conditions
      .polynomialsIn(apart)
      .map((polynomial) => polynomial.key)
      .sort()
      .join();
    return apart === conditions.always ? [] : [{ key, apart, compared }];
  }

  /** With `shift`, as if the second address were that much higher. */
  #compare(a: Reference, b: Reference, isHarmful: Harm, shift?: Polynomial): Condition {
    if (a.access === undefined || b.access === undefined) return conditions.never;
    const dependence = this.#between(a.access, { ...b.access, address: b.access.address.plus(shift ?? 0) });
    if (dependence.kind === "unknown") return conditions.never;
    if (dependence.vectors.some((vector) => isHarmful(vector, dependence.distance))) return conditions.never;
    const { when } = dependence;
    if (!this.#plausible.has(when)) this.#plausible.set(when, isPlausible(when, this.nest.typical));
    return this.#plausible.get(when) ? when : conditions.never;
  }

  /** Only the difference of the fixed parts matters, so most pairs of a stencil or an unrolled body share an answer. */
  #between(a: Access, b: Access): Dependence {
    const fixed = b.spans.reduce((address, { loop }) => address.atIteration(loop, 0), b.address);
    const keyOf = ({ memory, address, bytes, spans }: Access): string =>
      [
        memory.index,
        address.minus(fixed).key,
        bytes,
        ...spans.flatMap(({ loop, first, last }) => [loop.header.id, first.key, last.key]),
      ].join();
    const key = `${keyOf(a)} ${keyOf(b)}`;
    let dependence = this.#dependences.get(key);
    if (dependence === undefined) {
      if (this.#dependences.size === MAX_DEPENDENCE_TESTS) throw new Refusal("too-large");
      dependence = dependenceBetween(a, b);
      this.#dependences.set(key, dependence);
    }
    return dependence;
  }

  /** The needs as one condition, with that no access traps. */
  conditionFor(needs: readonly Need[]): Condition {
    const groups = new Map<string, Need[]>();
    for (const need of needs) groups.set(need.key, [...(groups.get(need.key) ?? []), need]);
    const { references, hoisted, sunk, slots } = this.nest;
    return conditions.all([
      ...this.arrays.hulls.map(({ range }) => conditions.inBounds(range)),
      // The operand of an access wraps before its offset is added.
      ...[...references, ...hoisted, ...sunk, ...slots].map(({ footprint, imm }) =>
        conditions.atLeast(footprint.start, imm.offset),
      ),
      ...[...groups.values()].map((group) => {
        const compared = conditions.all(group.map((need) => need.compared));
        return conditions.any([group[0].apart, compared]);
      }),
    ]);
  }
}

function sameStrides(a: Reference, b: Reference): boolean {
  return a.strides.length === b.strides.length && a.strides.every((stride, depth) => stride.equals(b.strides[depth]));
}
