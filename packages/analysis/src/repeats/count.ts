// How many iterations the one loop makes. Each path through the pieces has a total of its own; this finds one term
// that is the total on all of them, and a test for when it is none.

import { unusedTop } from "../in-bounds.js";
import { magnitude } from "../integers/interval.js";
import { type Bit, type BitVector, FALSE, literal, resize, TooHard } from "../words/bdd.js";
import { bitLength, lowZeros, upperBound } from "../words/integers.js";
import type { PathCondition } from "../words/solver.js";
import { constantIn, isInteger, partsOf, subterms, type Term, widthOf, withConstant } from "../words/term.js";
import { slopeOf, type Terms } from "../words/terms.js";
import type { Machine } from "./execution.js";
import { isAvailable } from "./ranks.js";
import { dominatesIn } from "./shape.js";
import type { Template } from "./template.js";

const MAX_CANDIDATES = 12;
const MAX_STEPS = 1 << 17;

/** One loop on a path. */
export interface Trip {
  /** How often it goes round again: exactly if `exit` holds then, and otherwise at least. */
  readonly rounds: Term;
  readonly copies: number;
  /** The iterations of the path so far that `rounds` times `copies` do not count, here and in the loops before. */
  readonly fixed: number;
  readonly exit: PathCondition;
}

export interface Route {
  readonly trips: readonly Trip[];
  readonly fixed: number;
  readonly conditions: PathCondition | undefined;
}

export interface Count {
  readonly count: Term;
  readonly guard: Term | undefined;
  /** For each route, whether it can be taken with no iteration and with some. */
  readonly routes: readonly { readonly mayBeEmpty: boolean; readonly mayRun: boolean }[];
}

/** For a loop that goes on while `condition` is `holds`: in how many iterations it certainly does, from the first on. */
export function roundsOf(terms: Terms, condition: Term, holds: boolean, iteration: Term): Term | undefined {
  const zero = terms.constant(condition.type, 0n);
  const op = condition.kind === "apply" && condition.op.isInteger ? condition.op : undefined;
  const relation = op?.operation === "lt" ? "lt" : op?.operation === "eq" || op?.operation === "eqz" ? "eq" : "ne";
  const isSigned = op?.signedness === "signed";
  const operands = condition.kind === "apply" && relation !== "ne" ? condition.args : [condition, zero];
  const [left, right = terms.constant(left.type, 0n)] = operands;
  const [a, b] = [left, right].map((operand) => {
    return (
      (relation === "lt" && widenedSlope(terms, operand, iteration, isSigned)) || slopeOf(terms, operand, iteration)
    );
  });
  const divide = (distance: Term, step: bigint): Term =>
    step === 1n << BigInt(lowZeros(step))
      ? terms.integer("shr_u", distance, terms.constant(left.type, BigInt(lowZeros(step))))
      : terms.integer("div_u", distance, terms.constant(left.type, step));
  const step = constantIn(terms.subtract(a.slope, b.slope));
  if (step === undefined || step === 0n || varies(a.rest, iteration) || varies(b.rest, iteration)) return undefined;
  if (relation === "eq" || relation === "ne") {
    const distance = step > 0n ? terms.subtract(b.rest, a.rest) : terms.subtract(a.rest, b.rest);
    return holds === (relation === "ne") ? divide(distance, magnitude(step)) : undefined;
  }
  // It goes on while `low < high`, or `low <= high` if the comparison must fail, and one of them must stand still.
  const [low, high] = holds ? [a.rest, b.rest] : [b.rest, a.rest];
  if (constantIn(a.slope) !== 0n && constantIn(b.slope) !== 0n) return undefined;
  let distance = terms.plus(terms.subtract(high, low), holds ? -1n : 0n);
  if (holds !== step > 0n) {
    // The counter moves away from its bound, and comes upon it by wrapping. A widened one has wrapped long before.
    if (isSigned || left.type !== "i32") return undefined;
    const isLowMoving = constantIn((holds ? a : b).slope) !== 0n;
    distance = isLowMoving ? low : terms.plus(terms.scale(high, -1n), -1n);
  }
  const enters = terms.integer(`${holds ? "lt" : "le"}_${isSigned ? "s" : "u"}`, low, high);
  return terms.select(enters, terms.plus(divide(distance, magnitude(step)), 1n), terms.constant(left.type, 0n));
}

/** An extended counter as if it never wrapped. Wrapping only takes it further from a bound that it has not reached. */
function widenedSlope(
  terms: Terms,
  term: Term,
  iteration: Term,
  isSigned: boolean,
): { rest: Term; slope: Term } | undefined {
  if (term.kind !== "apply" || term.op.operation !== "extend_i32") return undefined;
  if (term.op.signedness === "signed" && !isSigned) return undefined;
  const { rest, slope } = slopeOf(terms, term.args[0], iteration);
  const step = constantIn(slope);
  return step ? { rest: terms.apply(term.op, term.imm, [rest], "i64"), slope: terms.constant("i64", step) } : undefined;
}

/** Whether it may differ from one iteration to the next. All that the loop itself makes is younger than its `iteration`. */
const varies = (term: Term, iteration: Term): boolean =>
  !isAvailable(term) &&
  [...subterms([term])].some((part) => part.kind === "leaf" && !isAvailable(part) && part.id >= iteration.id);

/** A number of iterations that the template never completes, because an address has walked off the memory by then. */
function iterationLimit({ fn }: Machine, { shape, anchors, expressions }: Template): bigint | undefined {
  const loads = expressions.filter((expression) => expression.kind === "load");
  let limit: bigint | undefined;
  for (const { imm, args, position } of [...loads, ...anchors.map((anchor, position) => ({ ...anchor, position }))]) {
    if (imm.kind !== "access" || imm.memory.addressType !== "i32" || args[0].kind !== "induction") continue;
    const stride = magnitude(constantIn(args[0].step) ?? 0n);
    const gap = unusedTop(fn.module, imm.memory);
    if (stride === 0n || stride > gap || !dominatesIn(shape, position, shape.segments.length)) continue;
    const own = ((1n << 32n) - gap) / stride + 1n;
    if (limit === undefined || own < limit) limit = own;
  }
  return limit;
}

/** `outer` are the conditions that held before the routes began. */
export function findCount(
  machine: Machine,
  template: Template,
  routes: readonly Route[],
  outer: PathCondition | undefined,
): Count | undefined {
  machine.solver.bits.allow(MAX_STEPS);
  try {
    return new CountSearch(machine, routes, outer, iterationLimit(machine, template)).run();
  } catch (error) {
    if (error instanceof TooHard) return undefined;
    throw error;
  }
}

class CountSearch {
  readonly #width: number;
  readonly #tested: Term[] = [];
  readonly #cases: { readonly when: Bit; readonly total: BitVector }[];
  /** The cases in which a loop runs past its `rounds`, with the iterations up to there. */
  readonly #overruns: { readonly when: Bit; readonly total: BitVector }[];

  constructor(
    private readonly machine: Machine,
    private readonly routes: readonly Route[],
    outer: PathCondition | undefined,
    private readonly limit: bigint | undefined,
  ) {
    const { solver } = machine;
    for (const { conditions, trips } of routes) {
      for (let at = conditions; at !== undefined && at !== outer; at = at.previous) this.#tested.push(at.term);
      for (const { rounds } of trips) this.#tested.push(rounds);
    }
    // Room for the largest total, in which each loop goes round as often as its count can say.
    const most = routes.map(({ trips, fixed }) => trips.reduce((sum, { copies }) => sum + copies, fixed));
    const spare = bitLength(BigInt(Math.max(1, ...most)));
    this.#width =
      Math.max(32, ...routes.flatMap(({ trips }) => trips.map(({ rounds }) => widthOf(rounds.type)))) + spare;
    this.#cases = routes.map(({ conditions, trips, fixed }) => ({
      when: solver.assume(conditions, this.#tested),
      total: this.#total(trips, fixed),
    }));
    this.#overruns = routes.flatMap(({ trips }) =>
      trips.map(({ exit, fixed }, index) => ({
        when: solver.assume({ ...exit, holds: !exit.holds }, this.#tested),
        total: this.#total(trips.slice(0, index + 1), fixed),
      })),
    );
  }

  run(): Count | undefined {
    const { bits } = this.machine.solver;
    if (
      this.#overruns.some(
        ({ when, total }) => when !== FALSE && bits.and(when, bits.not(this.#isEndless(total))) !== FALSE,
      )
    )
      return undefined;
    const routes = this.#cases.map(({ when, total }) => ({
      mayBeEmpty: bits.and(when, bits.not(bits.isNonzero(total))) !== FALSE,
      mayRun: bits.and(when, bits.isNonzero(total)) !== FALSE,
    }));
    for (const count of this.#candidates()) {
      if (!this.#isCount(count)) continue;
      if (!routes.some(({ mayBeEmpty }) => mayBeEmpty)) return { count, guard: undefined, routes };
      const guard = this.#guards(count).find((candidate) => this.#isGuard(candidate));
      if (guard !== undefined) return { count, guard, routes };
    }
    return undefined;
  }

  #total(trips: readonly Trip[], fixed: number): BitVector {
    const { solver } = this.machine;
    const add = (total: BitVector, { rounds, copies }: Trip): BitVector =>
      solver.bits.addScaled(total, resize(solver.word(rounds), this.#width), BigInt(copies));
    return trips.reduce(add, literal(BigInt(fixed), this.#width));
  }

  /** Whether the template traps before it has made this many iterations. */
  #isEndless(total: BitVector): Bit {
    return this.limit === undefined
      ? FALSE
      : this.machine.solver.bits.less(literal(this.limit, total.length), total, false);
  }

  #isCount(count: Term): boolean {
    const { solver } = this.machine;
    const { bits } = solver;
    const word = solver.word(count);
    const width = Math.max(this.#width, word.length + 1);
    const made = resize([...word, bits.not(bits.isNonzero(word))], width);
    const bothTrap = (total: BitVector): Bit => bits.and(this.#isEndless(total), this.#isEndless(made));
    const isRight = (total: BitVector): Bit =>
      bits.or(bits.not(bits.isNonzero(total)), bits.or(bits.equal(resize(total, width), made), bothTrap(total)));
    return (
      this.#cases.every(({ when, total }) => when === FALSE || bits.and(when, bits.not(isRight(total))) === FALSE) &&
      this.#overruns.every(({ when, total }) => when === FALSE || bits.and(when, bits.not(bothTrap(total))) === FALSE)
    );
  }

  #isGuard(guard: Term): boolean {
    const { solver } = this.machine;
    const { bits } = solver;
    const runs = solver.truth(guard);
    return [...this.#cases, ...this.#overruns].every(
      ({ when, total }) => bits.and(when, bits.xor(runs, bits.isNonzero(total))) === FALSE,
    );
  }

  #guards(count: Term): Term[] {
    const { terms } = this.machine;
    const zero = terms.constant(count.type, 0n);
    const tests = this.#tested.filter((term) => term.type === "i32" && isAvailable(term));
    const bounds =
      partsOf(count).length === 2
        ? partsOf(count)
            .toSorted((a, b) => Number(a.scale - b.scale))
            .map(({ atom }) => atom)
        : [];
    return [
      count.type === "i32" ? count : terms.integer("ne", count, zero),
      terms.integer("gt_s", count, zero),
      ...(bounds.length === 0 ? [] : [terms.integer("lt_s", ...bounds), terms.integer("lt_u", ...bounds)]),
      ...tests.flatMap((test) => [test, terms.integer("eqz", test)]),
    ];
  }

  /** The terms that the tests are made of, each moved by the constant that makes it right in one example; simplest first. */
  #candidates(): Term[] {
    const { terms, solver } = this.machine;
    const { bits } = solver;
    const isSample = ({ when, total }: { when: Bit; total: BitVector }, least: bigint): Bit =>
      bits.and(when, bits.less(literal(least, total.length), total, false));
    const [sample] = [1000n, 0n].flatMap((least) =>
      this.#cases.flatMap((each) =>
        isSample(each, least) === FALSE ? [] : [{ ...each, when: isSample(each, least) }],
      ),
    );
    if (sample === undefined) return [];
    const read = bits.example(sample.when);
    const candidates = new Set<Term>();
    const toEnd: Term[] = [];
    const trips = this.routes.flatMap((route) => route.trips);
    const copies = BigInt(Math.max(1, ...trips.map((trip) => trip.copies)));
    const isRounded = copies === (copies & -copies) && trips.every((trip) => trip.copies === trips[0].copies);
    for (const term of subterms(this.#tested)) {
      if (!isInteger(term.type) || !isAvailable(term) || !solver.isTakenApart(term)) continue;
      const gap = BigInt.asIntN(widthOf(term.type), read(sample.total) - read(solver.word(term)));
      if (constantIn(term) !== undefined) continue;
      // A loop from an outer counter to a constant end has no term for its length.
      if (term.kind === "leaf")
        toEnd.push(terms.plus(terms.scale(term, -1n), read(sample.total) + read(solver.word(term))));
      if (magnitude(gap) > 256n) continue;
      candidates.add(terms.plus(term, gap));
      // With no remainder, the count is rounded to whole bodies.
      for (const extra of isRounded ? [0n, copies - 1n] : []) {
        const rounded = terms.integer("and", terms.plus(term, extra), terms.constant(term.type, -copies));
        if (read(solver.word(rounded)) === read(sample.total)) candidates.add(rounded);
      }
    }
    const totals = ["i32", "i64"].flatMap((type) =>
      this.routes.map(({ trips, fixed }) => {
        const add = (total: Term, { rounds, copies }: Trip): Term =>
          terms.add(total, terms.convert(rounds, total.type), BigInt(copies));
        return trips.reduce(add, terms.constant(type as "i32" | "i64", BigInt(fixed)));
      }),
    );
    const isRight = (term: Term): boolean =>
      isAvailable(term) && BigInt.asUintN(32, read(solver.word(term)) - read(sample.total)) === 0n;
    // Straight-line remainders give each route a total of its own, but all are the whole bodies plus what was tested.
    const rests = [...subterms(this.#tested)].filter(
      (term) =>
        isInteger(term.type) && isAvailable(term) && upperBound(term) === copies - 1n && constantIn(term) === undefined,
    );
    const withRest = rests.flatMap((rest) =>
      trips
        .slice(0, 1)
        .map(({ rounds }) => terms.add(terms.plus(rest, copies), terms.convert(rounds, rest.type), copies)),
    );
    // A compiler that knows of one whole body leaves out the test for it. With less, the loop runs on until it traps.
    const unlessShort = (term: Term): Term => {
      const [zero, least] = [0n, copies].map((value) => terms.constant(term.type, value));
      return terms.select(terms.integer("ge_u", term, least), term, zero);
    };
    const simplest = [...candidates].sort((a, b) => costOf(a) - costOf(b)).slice(0, MAX_CANDIDATES);
    return [
      ...new Set([
        ...totals.filter((total) => constantIn(total) !== undefined && isRight(total)),
        ...simplest,
        ...(this.limit === undefined ? [] : simplest.slice(0, 2).map(unlessShort)),
        ...narrowedCounts(terms, this.#tested, copies),
        ...toEnd.slice(0, 2),
        ...totals.filter(isRight),
        ...withRest.filter(isRight).slice(0, MAX_CANDIDATES),
      ]),
    ];
  }
}

/**
 * A compiler that knows a length to be small, as rustc does of a slice's, drops its top bits from the whole bodies. If
 * those bits were all that the length had, the loop runs on until it traps.
 */
function narrowedCounts(terms: Terms, tested: readonly Term[], copies: bigint): Term[] {
  const parts = [...subterms(tested)].filter((term) => term.type === "i32").flatMap(partsOf);
  return parts.flatMap(({ atom, scale }) => {
    const [length, mask] = (isAvailable(atom) && withConstant(atom, "and")) || [];
    if (length === undefined || mask === undefined || (mask & -mask) !== copies) return [];
    // Counting in bytes shifts top bits out too.
    const kept = BigInt.asUintN(32 - lowZeros(scale), mask) | (copies - 1n);
    if (bitLength(kept) === 32) return [];
    const low = terms.integer("and", length, terms.constant("i32", kept));
    const hasBody = terms.integer("ge_u", low, terms.constant("i32", copies));
    const ends = terms.integer("or", hasBody, terms.integer("eq", low, length));
    return [low, terms.select(ends, low, terms.constant("i32", 0n))];
  });
}

/** About the instructions that computing it takes. */
function costOf(root: Term): number {
  let cost = 0;
  const needed = new Set([root]);
  for (const term of needed) {
    if (term.value !== undefined || term.kind === "leaf") cost += 1;
    else if (term.kind === "apply") {
      cost += 1;
      for (const arg of term.args) needed.add(arg);
    } else {
      cost += term.constant === 0n ? 0 : 2;
      for (const { atom, scale } of term.parts) {
        cost += scale === 1n ? 1 : 2;
        needed.add(atom);
      }
    }
  }
  return cost;
}
