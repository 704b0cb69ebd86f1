// Turns "these two accesses must not meet in such a way" into what a guard has to check.
import {
  type Access,
  type Condition,
  conditions,
  type Dependence,
  type Direction,
  dependenceBetween,
  Polynomial,
} from "@reknit/analysis";
import { commonLength, type Dimension, mostTrips, type Reference } from "../model/nest.js";
import { Refusal } from "../refusal.js";
import { remembered } from "../remembered.js";
import { holdsFor, isPlausible, type Sample } from "../samples.js";
import type { Obligation } from "../version/speculation.js";
import { type Arrays, areRelated, type Hull } from "./arrays.js";
import type { Harm } from "./harms.js";
import type { RowTable } from "./row-tables.js";

const MAX_DEPENDENCE_TESTS = 600;
/** With more arrays than this, no two may be one. */
const MAX_ARRAYS_IN_PLACE = 8;

export type Need =
  | Obligation
  /** Met if `apart` holds, or else if `compared` does. Those with the same key have the same `apart`. */
  | { readonly kind: "either"; readonly key: string; readonly apart: Condition; readonly compared: Condition };

/** What can be said of two references, whatever the harm. */
interface Pair {
  readonly key: string;
  readonly apart: Condition;
  /** How they meet if `given` holds. Absent if their addresses cannot be compared. */
  readonly comparison?: { readonly given: Condition; dependence(): Dependence };
}

export class AliasChecks {
  readonly #loopsRun: readonly Condition[];
  readonly #pairs = new Map<Reference, Map<Reference, Pair>>();
  readonly #dependences = new Map<string, Dependence>();
  readonly #plausible = new Map<Condition, boolean>();
  readonly #shapes = new Map<Access, { readonly start: Polynomial; readonly key: string }>();

  constructor(
    readonly arrays: Arrays,
    dimensions: readonly Dimension[],
    private readonly typical: Sample,
    /** Gives a polynomial in terms of the loops around the nest. It only guides guesses. */
    private readonly outside: (polynomial: Polynomial) => Polynomial,
  ) {
    const runs = dimensions.map((dimension) => conditions.atLeast(mostTrips(dimension) ?? 2, 2));
    this.#loopsRun = runs.filter((condition) => holdsFor(condition, typical));
  }

  /** What rules the harm out, or undefined if nothing that could be expected to hold does. */
  avoid(a: Reference, b: Reference, isHarmful: Harm): Need[] | undefined {
    const anyWay = Array<Direction>(commonLength(a.place.dimensions, b.place.dimensions)).fill("*");
    if (!isHarmful(anyWay)) return [];
    const [first, second] = [a, b].map(({ pattern }) => this.arrays.hullOf(pattern));
    if (first === second && first.table !== undefined) return this.#avoidInRows(a, b, first, anyWay, isHarmful);
    if (this.areAmongMany(a, b) || first.table !== undefined || second.table !== undefined) {
      const [written, other] = a.isStore ? [first, second] : [second, first];
      return [{ kind: "apart", written: written.bytes, other: other.bytes }];
    }
    const { key, apart, comparison } = remembered(
      remembered(this.#pairs, a, () => new Map()),
      b,
      () => this.#pairOf(a, b, first, second),
    );
    if (apart === conditions.always) return [];
    let compared = comparison === undefined ? conditions.never : this.#whenHarmless(comparison.dependence(), isHarmful);
    if (comparison !== undefined && comparison.given !== conditions.always)
      compared = conditions.all([comparison.given, compared]);
    if (compared === conditions.always) return [];
    return apart === conditions.never && compared === conditions.never
      ? undefined
      : [{ kind: "either", key, apart, compared }];
  }

  /** Whether they are in two of so many arrays that a test for each pair would be too much code. */
  areAmongMany(a: Reference, b: Reference): boolean {
    const { arrays } = this;
    return arrays.hulls.length > MAX_ARRAYS_IN_PLACE && !areRelated(arrays.hullOf(a.pattern), arrays.hullOf(b.pattern));
  }

  /** Ranges are apart if a loop is empty, which is no help. */
  #isPlausible(condition: Condition): boolean {
    return isPlausible({ kind: "all", parts: [condition, ...this.#loopsRun] }, this.typical);
  }

  #whenHarmless(dependence: Dependence, isHarmful: Harm): Condition {
    if (dependence.kind === "unknown" || dependence.vectors.some((vector) => isHarmful(vector, dependence)))
      return conditions.never;
    const { when } = dependence;
    return remembered(this.#plausible, when, () => this.#isPlausible(when)) ? when : conditions.never;
  }

  /** If the rows of a table are apart, two accesses meet only where both their slots and their offsets do. */
  #avoidInRows(
    a: Reference,
    b: Reference,
    { table, bytes }: Hull,
    anyWay: readonly Direction[],
    isHarmful: Harm,
  ): Need[] | undefined {
    const split = ({ pattern, access, row }: Reference): [slot: Access, offset: Access] => {
      const { start, step, base } = (table as RowTable).slotsOf(pattern);
      const whole = access as Access;
      return [
        { ...whole, address: start.plus(row?.index.times(step) ?? 0), bytes: 1n },
        { ...whole, address: whole.address.minus(base) },
      ];
    };
    if (a.access === undefined || b.access === undefined) return undefined;
    const [[first, inFirst], [second, inSecond]] = [split(a), split(b)];
    const [slots, offsets] = [this.#dependence(first, second), this.#dependence(inFirst, inSecond)];
    if (slots.kind === "unknown" || offsets.kind === "unknown") return undefined;
    const vectors = slots.vectors.flatMap((vector) => offsets.vectors.flatMap((other) => meet(vector, other)));
    const when = this.#whenHarmless(
      {
        ...slots,
        vectors,
        when: conditions.all([slots.when, offsets.when]),
        system: [...slots.system, ...offsets.system],
        distance: (depth) => slots.distance(depth) ?? offsets.distance(depth),
      },
      isHarmful,
    );
    if (when === conditions.never) return undefined;
    // Two runs that use different slots may be in no harmful order, as when the rows' loop stays outermost.
    const depth = a.place.dimensions.indexOf(a.row?.dimension as Dimension);
    const isOneSlot =
      depth >= 0 &&
      depth < anyWay.length &&
      first.address.equals(second.address) &&
      a.row?.index.equals(Polynomial.iteration(a.row.dimension.loop));
    const mayHarm = !isOneSlot || (["<", ">"] as const).some((way) => isHarmful(anyWay.with(depth, way)));
    return [
      { kind: "holds", condition: when },
      ...(mayHarm ? [{ kind: "apart" as const, written: bytes, other: bytes }] : []),
    ];
  }

  #pairOf(a: Reference, b: Reference, first: Hull, second: Hull): Pair {
    const keyed = (apart: Condition): Pair => ({
      apart,
      key: conditions
        .polynomialsIn(apart)
        .map(({ key }) => key)
        .sort()
        .join(),
    });
    let ofHulls = keyed(conditions.apart(first.bytes, second.bytes));
    if (ofHulls.apart === conditions.always) return ofHulls;
    if (this.#meetFromOutside(first, second, ofHulls.apart)) ofHulls = keyed(conditions.never);
    const compare = (shift: Polynomial, given: Condition): Pair["comparison"] => {
      const [own, other] = [a.access, b.access];
      return own && other && { given, dependence: () => this.#dependence(own, other, shift) };
    };
    if (areRelated(first, second)) {
      const apart = conditions.apart(a.pattern.footprint, b.pattern.footprint);
      return {
        ...keyed(this.#isPlausible(apart) ? apart : conditions.never),
        comparison: compare(Polynomial.zero, conditions.always),
      };
    }
    if (first.pointer.equals(0) || second.pointer.equals(0) || !sameStrides(a, b)) return ofHulls;
    // A caller may pass one array for both, to work in place.
    const gap = first.pointer.minus(second.pointer);
    return {
      ...ofHulls,
      comparison: compare(gap, conditions.equal(gap.terms[0].coefficient > 0n ? gap : gap.times(-1), 0)),
    };
  }

  /** Whether a loop around the nest moves one pointer through the other's array, as the pivot row of a matrix. */
  #meetFromOutside(first: Hull, second: Hull, apart: Condition): boolean {
    const gap = this.outside(first.pointer.minus(second.pointer));
    const isMoving = ({ factors }: Polynomial["terms"][number]): boolean =>
      factors.some(({ kind }) => kind === "iteration");
    if (gap.constant !== undefined || !gap.terms.every((term) => term.factors.length === 0 || isMoving(term)))
      return false;
    return !holdsFor(conditions.map(apart, this.outside), ({ kind }) => (kind === "iteration" ? 2n : 1000n));
  }

  /** As if the second address were higher by `shift`. */
  #dependence(a: Access, b: Access, shift = Polynomial.zero): Dependence {
    // Only the difference of the fixed parts matters, so most pairs of a stencil or an unrolled body share an answer.
    const [first, second] = [this.#shapeOf(a), this.#shapeOf(b)];
    return remembered(
      this.#dependences,
      `${first.key} ${second.key} ${first.start.minus(second.start).minus(shift).key}`,
      () => {
        if (this.#dependences.size === MAX_DEPENDENCE_TESTS) throw new Refusal("too-large");
        return dependenceBetween(a, { ...b, address: b.address.plus(shift) });
      },
    );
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
}

export function obligationsFor(needs: readonly Need[]): Obligation[] {
  const groups = new Map<string, (Need & { kind: "either" })[]>();
  for (const need of needs) if (need.kind === "either") remembered(groups, need.key, () => []).push(need);
  const merged = [...groups.values()].map((group): Obligation => {
    const compared = conditions.all([...new Set(group.map((need) => need.compared))]);
    return { kind: "holds", condition: conditions.any([group[0].apart, compared]) };
  });
  return [...needs.flatMap((need) => (need.kind === "either" ? [] : [need])), ...merged];
}

/** The vector that both allow, if there is one. */
function meet(a: readonly Direction[], b: readonly Direction[]): Direction[][] {
  const both = a.map((direction, depth) => (direction === "*" ? b[depth] : direction));
  return both.every((direction, depth) => b[depth] === "*" || b[depth] === direction) ? [both] : [];
}

function sameStrides(a: Reference, b: Reference): boolean {
  return a.strides.length === b.strides.length && a.strides.every((stride, depth) => stride.equals(b.strides[depth]));
}
