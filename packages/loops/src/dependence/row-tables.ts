// The rows that some accesses reach through one table. `g[i]`, `g[i - 1]` and `g[last]` start from different slots, but
// follow the same loads from there, so one list of rows holds them all.
import { type Atom, conditions, Polynomial } from "@reknit/analysis";
import type { MemoryAccess, Value } from "@reknit/ir-core";
import type { AccessPattern } from "../iterations/patterns.js";
import { Refusal } from "../refusal.js";
import type { Operand, Operation, Rows } from "../version/parameters.js";
import type { Bytes, Speculation } from "../version/speculation.js";

/** Where an access finds its row: in the slot at `start + step * index`, for an index from `first` to `last`. */
export interface Slots extends Pick<Rows, "first" | "last"> {
  readonly start: Polynomial;
  readonly step: bigint;
  /** The part of its address that is the row's base. Zero if its address counts from there. */
  readonly base: Polynomial;
}

/** One load on the way from a slot to a row. `around` holds its result, and is the base or the next load's address. */
interface Link {
  readonly around: Polynomial;
  readonly value: Value;
  readonly load: Operation;
  /** With its `offset`. */
  readonly address: Polynomial;
}

const MAX_SLOTS_APART = 8n;

export class RowTable {
  readonly #members = new Map<AccessPattern, Slots>();
  /** Of the first member, from its base down to its slot. */
  readonly #links: readonly Link[];

  constructor(
    private readonly speculation: Speculation,
    first: AccessPattern,
  ) {
    this.#links = this.#chainOf(first.rowBase as Polynomial);
    const slots = this.#slotsOf(first, this.#links);
    if (slots === undefined) throw new Refusal("irregular-address", first.instruction);
    this.#members.set(first, slots);
  }

  slotsOf(pattern: AccessPattern): Slots {
    return this.#members.get(pattern) as Slots;
  }

  /** Says whether the access seems to use this table. One to a fixed row has that row's `pointer`. */
  add(pattern: AccessPattern, pointer: Polynomial): boolean {
    const links = this.#chainOf(pattern.rowBase ?? pointer, pattern.rowBase ? undefined : this.#links.length);
    const own = routeOf(links) === routeOf(this.#links) ? this.#slotsOf(pattern, links) : undefined;
    if (own === undefined) return false;
    const [other] = this.#members.values();
    const gap = own.start.minus(other.start);
    const unit = gcd(own.step, other.step);
    // An unrolled loop steps over several slots at once, and its remainder starts at the far end.
    const slot = gap.terms.reduce((size, { coefficient }) => gcd(size, coefficient), unit);
    const isSlotAway = slot === unit || (slot % 4n === 0n && slot * MAX_SLOTS_APART >= unit);
    const lengths = [own, other].map(({ last }) => last.evaluate());
    const reach = MAX_SLOTS_APART + (lengths.some((length) => length < MAX_SLOTS_APART) ? lengths[0] + lengths[1] : 0n);
    const belongs =
      isSlotAway &&
      (gap.constant ?? 0n) ** 2n <= (reach * (own.step === 0n ? unit : (own.step * other.step) / unit)) ** 2n;
    if (!belongs) return false;
    this.#members.set(pattern, own);
    for (const { value, load } of links) {
      const again = this.speculation.precompute(load, value.type, load.operands, true);
      this.speculation.require(conditions.equal(Polynomial.value(value), Polynomial.value(again)));
    }
    return true;
  }

  /** Each row, as far as any access reaches into it. Obliges the guard to check that it covers them all. */
  finish(): Bytes {
    const { speculation } = this;
    const members = [...this.#members];
    const all = [...this.#members.values()];
    const [low, high] = ([-1, 1] as const).map((side) =>
      this.#extreme(
        all.map(({ start, step, first, last }) => start.plus((step > 0n === side > 0 ? last : first).times(step))),
        side,
      ),
    );
    const coefficients = all.flatMap(({ start, step }) => [
      step,
      ...start.minus(all[0].start).terms.map((term) => term.coefficient),
    ]);
    const step = coefficients.reduce(gcd, 0n);
    const rows = speculation.rows(`${low.key} ${step}`, Polynomial.zero, high.minus(low).dividedBy(step));
    speculation.require(conditions.atLeast(high, low));
    const base = this.#links.reduceRight(
      (address, { around, value, load }) => {
        const imm = { ...(load.imm as MemoryAccess), offset: 0n };
        const loaded = speculation.precompute(
          { ...load, imm },
          value.type,
          [{ type: imm.memory.addressType, polynomial: address }],
          true,
        );
        return around.substitute((atom) => (isValue(atom, value) ? Polynomial.value(loaded) : undefined));
      },
      low.plus(Polynomial.value(rows.index).times(step)),
    );
    const start = this.#extreme(
      members.map(([{ footprint }, slots]) => footprint.start.minus(slots.base)),
      -1,
    );
    const end = this.#extreme(
      members.map(([{ footprint }, slots]) => footprint.end.minus(slots.base)),
      1,
    );
    return { memory: members[0][0].footprint.memory, rows, start: base.plus(start), end: base.plus(end) };
  }

  #extreme(all: readonly Polynomial[], side: 1 | -1): Polynomial {
    // A remainder of an unrolled loop may or may not run.
    const lead = (a: Polynomial, b: Polynomial): bigint =>
      [1000n, 1003n].reduce(
        (sum, size) =>
          sum +
          a
            .minus(b)
            .times(side)
            .evaluate(() => size),
        0n,
      );
    const best = all.reduce((a, b) => (lead(b, a) > 0n ? b : a));
    this.speculation.require(conditions.all(all.map((each) => conditions.atLeast(best.minus(each).times(side), 0))));
    return best;
  }

  /** Follows the loads that differ from row to row, or else `length` loads. */
  #chainOf(base: Polynomial, length?: number): Link[] {
    const { parameters } = this.speculation;
    const links: Link[] = [];
    for (let around = base; links.length !== length; ) {
      const values = around.leaves.flatMap((leaf) => (leaf.kind === "value" ? [leaf.value] : []));
      const followed = values.filter((value) =>
        length === undefined
          ? parameters.rowsOf([value]).length > 0
          : this.speculation.operationBehind(value) !== undefined,
      );
      const load = followed.length === 1 ? this.speculation.operationBehind(followed[0]) : undefined;
      if (load?.imm.kind !== "access") break;
      const address = (load.operands[0] as Exclude<Operand, Value>).polynomial.plus(load.imm.offset);
      links.push({ around, value: followed[0], load, address });
      around = address;
    }
    return links;
  }

  #slotsOf({ rowBase }: AccessPattern, links: readonly Link[]): Slots | undefined {
    const { parameters } = this.speculation;
    const { zero } = Polynomial;
    const address = links.at(-1)?.address;
    const [rows] = address === undefined ? [] : parameters.rowsOf([address]);
    if (address === undefined || rows === undefined)
      return address && { start: address, step: 0n, first: zero, last: zero, base: links[0].around };
    const step =
      address.terms.find(({ factors }) => factors.length === 1 && isValue(factors[0], rows.index))?.coefficient ?? 0n;
    const start = address.minus(Polynomial.value(rows.index).times(step));
    return rowBase === undefined || parameters.rowsOf([start]).length > 0
      ? undefined
      : { start, step, first: rows.first, last: rows.last, base: zero };
  }
}

/** The same for bases that are computed alike from their slots. */
function routeOf(links: readonly Link[]): string {
  const shapeOf = ({ around, value, load: { op, imm } }: Link): string => {
    const anonymous = around.substitute((atom) =>
      isValue(atom, value) ? Polynomial.product(1n, [{ ...atom, key: "@" }]) : undefined,
    );
    return `${anonymous.key} ${op.name} ${(imm as MemoryAccess).memory.index}`;
  };
  return links.map(shapeOf).join();
}

function isValue(atom: Atom, value: Value): boolean {
  return atom.kind === "value" && atom.value === value;
}

function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? (a < 0n ? -a : a) : gcd(b, a % b);
}
