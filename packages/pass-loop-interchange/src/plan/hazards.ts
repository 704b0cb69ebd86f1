// Turns "these two accesses must not meet in such a way" into a condition for the guard.
import {
  type Access,
  type ByteRange,
  type Condition,
  conditions,
  type Dependence,
  type Direction,
  dependenceBetween,
  Polynomial,
} from "@reknit/analysis";
import { commonLength, mostTrips, type Nest, type Reference } from "../describe/nest.js";
import { Refusal } from "../refusal.js";
import { holdsFor, isPlausible } from "../samples.js";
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

/** What can be said of two references, whatever the harm. */
interface Pair extends Pick<Need, "key" | "apart"> {
  /** Absent if their addresses cannot be compared. */
  readonly comparison?: Comparison;
}

/** How two references meet if `given` holds. */
interface Comparison {
  readonly given: Condition;
  dependence(): Dependence;
}

export class Hazards {
  readonly arrays: Arrays;
  readonly #loopsRun: readonly Condition[];
  readonly #pairs = new Map<Reference, Map<Reference, Pair>>();
  readonly #gaps = new Map<ByteRange, Map<ByteRange, Pair>>();
  readonly #dependences = new Map<string, Dependence>();
  readonly #plausible = new Map<Condition, boolean>();
  readonly #shapes = new Map<Access, { readonly start: Polynomial; readonly key: string }>();

  constructor(private readonly nest: Nest) {
    this.arrays = new Arrays(nest);
    const runs = nest.levels.map((level) => conditions.atLeast(mostTrips(level) ?? 2, 2));
    this.#loopsRun = runs.filter((condition) => holdsFor(condition, nest.typical));
  }

  /** What rules the harm out, or undefined if nothing that could be expected to hold does. */
  avoid(a: Reference, b: Reference, isHarmful: Harm): Need[] | undefined {
    const anyWay = Array<Direction>(commonLength(a.statement.levels, b.statement.levels)).fill("*");
    if (!isHarmful(anyWay)) return [];
    const pairs = remembered(this.#pairs, a, () => new Map());
    const { key, apart, comparison } = remembered(pairs, b, () => this.#pairOf(a, b));
    if (apart === conditions.always) return [];
    const compared = comparison === undefined ? conditions.never : this.#whenHarmless(comparison, isHarmful);
    if (compared === conditions.always) return [];
    return apart === conditions.never && compared === conditions.never ? undefined : [{ key, apart, compared }];
  }

  /** Ranges are apart if a loop is empty, which is no help. */
  #isPlausible(condition: Condition): boolean {
    return isPlausible({ kind: "all", parts: [condition, ...this.#loopsRun] }, this.nest.typical);
  }

  #whenHarmless({ given, dependence: find }: Comparison, isHarmful: Harm): Condition {
    const dependence = find();
    if (dependence.kind === "unknown" || dependence.vectors.some((vector) => isHarmful(vector, dependence.distance)))
      return conditions.never;
    const { when } = dependence;
    if (!remembered(this.#plausible, when, () => this.#isPlausible(when))) return conditions.never;
    return given === conditions.always ? when : conditions.all([given, when]);
  }

  #pairOf(a: Reference, b: Reference): Pair {
    const [first, second] = [this.arrays.hullOf(a), this.arrays.hullOf(b)];
    const ofHulls = this.#gapBetween(first.range, second.range, false);
    if (ofHulls.apart === conditions.always) return ofHulls;
    if (areRelated(first, second)) {
      const comparison = this.#compare(a, b, Polynomial.zero, conditions.always);
      return { ...this.#gapBetween(a.footprint, b.footprint, true), comparison };
    }
    if (first.pointer.equals(0) || second.pointer.equals(0) || !sameStrides(a, b)) return ofHulls;
    // A caller may pass one array for both, to work in place.
    const gap = first.pointer.minus(second.pointer);
    const same = conditions.equal(gap.terms[0].coefficient > 0n ? gap : gap.times(-1), 0);
    return { ...ofHulls, comparison: this.#compare(a, b, gap, same) };
  }

  #gapBetween(a: ByteRange, b: ByteRange, isOneArray: boolean): Pair {
    const find = (): Pair => {
      const apart = conditions.apart(a, b);
      if (isOneArray && !this.#isPlausible(apart)) return { key: "", apart: conditions.never };
      const keys = conditions.polynomialsIn(apart).map(({ key }) => key);
      return { key: keys.sort().join(), apart };
    };
    return isOneArray
      ? find()
      : remembered(
          remembered(this.#gaps, a, () => new Map()),
          b,
          find,
        );
  }

  /** As if the second address were higher by `shift`. */
  #compare(
    { access: a }: Reference,
    { access: b }: Reference,
    shift: Polynomial,
    given: Condition,
  ): Comparison | undefined {
    if (a === undefined || b === undefined) return undefined;
    // Only the difference of the fixed parts matters, so most pairs of a stencil or an unrolled body share an answer.
    const [first, second] = [this.#shapeOf(a), this.#shapeOf(b)];
    const key = `${first.key} ${second.key} ${first.start.minus(second.start).minus(shift).key}`;
    const find = (): Dependence => {
      if (this.#dependences.size === MAX_DEPENDENCE_TESTS) throw new Refusal("too-large");
      return dependenceBetween(a, { ...b, address: b.address.plus(shift) });
    };
    return { given, dependence: () => remembered(this.#dependences, key, find) };
  }

  /** Where an access starts, and everything else about it. */
  #shapeOf(access: Access): { readonly start: Polynomial; readonly key: string } {
    return remembered(this.#shapes, access, () => {
      const { memory, address, bytes, spans } = access;
      const start = spans.reduce((rest, { loop }) => rest.atIteration(loop, 0), address);
      const bounds = spans.flatMap(({ loop, first, last }) => [loop.header.id, first.key, last.key]);
      return { start, key: [memory.index, address.minus(start).key, bytes, ...bounds].join() };
    });
  }

  /** The needs as one condition, with that no access traps. */
  conditionFor(needs: readonly Need[]): Condition {
    const groups = new Map<string, Need[]>();
    for (const need of needs) remembered(groups, need.key, () => []).push(need);
    const { references, hoisted, sunk, slots } = this.nest;
    return conditions.all([
      ...this.arrays.hulls.map(({ range }) => conditions.inBounds(range)),
      // The operand of an access wraps before its offset is added.
      ...[...references, ...hoisted, ...sunk, ...slots].map(({ footprint, imm }) =>
        conditions.atLeast(footprint.start, imm.offset),
      ),
      ...[...groups.values()].map((group) => {
        const compared = conditions.all([...new Set(group.map((need) => need.compared))]);
        return conditions.any([group[0].apart, compared]);
      }),
    ]);
  }
}

function remembered<Key, Item>(known: Map<Key, Item>, key: Key, find: () => Item): Item {
  const item = known.get(key) ?? find();
  known.set(key, item);
  return item;
}

function sameStrides(a: Reference, b: Reference): boolean {
  return a.strides.length === b.strides.length && a.strides.every((stride, depth) => stride.equals(b.strides[depth]));
}
