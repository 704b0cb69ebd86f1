// The one guard builder. A condition is about exact integers, so its code must not overflow: each comparison is made in
// the narrowest type that provably holds both sides, and one too large for 64 bits also demands small operands.
import { type Atom, type Condition, conditions, Facts, type Monomial, Polynomial } from "@reknit/analysis";
import type { Cursor, OperatorName, Value } from "@reknit/ir-core";
import { Expander } from "./expand.js";

export interface GuardOptions {
  /** What is known at the cursor, from `induction.factsAt`. What it proves is not checked. */
  readonly facts?: Facts;
  /** One at the same cursor, to share code with or to say what some atoms are. */
  readonly expander?: Expander;
}

type Test = Extract<Condition, { readonly of: Polynomial }>;

/** A looser limit than this is tightened to it, so that the comparison fits in 64 bits. */
const LARGEST_CONSTANT = 2n ** 57n;

const TYPES = [
  { type: "i32", suffix: "s", min: -(2n ** 31n), max: 2n ** 31n - 1n },
  { type: "i32", suffix: "u", min: 0n, max: 2n ** 32n - 1n },
  { type: "i64", suffix: "s", min: -(2n ** 63n), max: 2n ** 63n - 1n },
  { type: "i64", suffix: "u", min: 0n, max: 2n ** 64n - 1n },
] as const;

/**
 * Emits an i32 that is 1 only if the condition holds, and 0 otherwise. The code has no branch and cannot trap. To keep
 * within 64 bits, it also gives 0 when one of the k factors of a term is beyond about 2^(60/k). So never negate the
 * result: negate the condition.
 */
export function emitGuard(cursor: Cursor, condition: Condition, options: GuardOptions = {}): Value {
  let facts = options.facts ?? Facts.none;
  const { assumptions, memories } = cursor.fn.module;
  for (const memory of assumptions.lastPageUnused ? memories : []) {
    if (memory.addressType !== "i32") continue;
    facts = facts.assuming(conditions.atLeast(2n ** 32n - memory.pageSize, Polynomial.memorySize(memory)));
  }
  return new GuardEmitter(cursor, options.expander ?? new Expander(cursor)).emit(condition, facts);
}

class GuardEmitter {
  constructor(
    private readonly cursor: Cursor,
    private readonly expander: Expander,
  ) {}

  emit(condition: Condition, facts: Facts): Value {
    return this.#emit(condition, facts) ?? this.cursor.i32(1);
  }

  /** Undefined for a condition that is proved. */
  #emit(condition: Condition, facts: Facts): Value | undefined {
    if (condition.kind === "all") return this.#emitAll(condition.parts, facts);
    const left = facts.reduce(condition);
    if ("of" in left) return this.#emitTest(left, facts);
    if (left.kind === "all") return this.#emitAll(left.parts, facts);
    const options = left.parts.map((part) => this.emit(part, facts));
    return options.length === 0 ? this.cursor.i32(0) : options.reduce((a, b) => this.cursor.op("i32.or", [a, b]));
  }

  /** A part's answer matters only if the parts before it hold, so it may take them as facts. The simplest go first. */
  #emitAll(parts: readonly Condition[], known: Facts): Value | undefined {
    let facts = known;
    let result: Value | undefined;
    for (const part of parts.toSorted((a, b) => complexity(a) - complexity(b))) {
      const value = this.#emit(part, facts);
      if (value === undefined) continue;
      result = result === undefined ? value : this.cursor.op("i32.and", [result, value]);
      facts = facts.assuming(part);
    }
    return result;
  }

  #emitTest(test: Test, facts: Facts): Value {
    const direct = this.#compare(test, facts);
    if (direct !== undefined) return direct;
    const excess = test.of.constantTerm - LARGEST_CONSTANT;
    if (test.kind === "nonnegative" && excess > 0n)
      return this.#emitTest({ ...test, of: test.of.minus(excess) }, facts);
    const limits = limitsFor(test.of, facts);
    const value = limits && this.#compare(test, facts.assuming(conditions.all(limits)));
    if (limits === undefined || value === undefined) return this.cursor.i32(0);
    const checks = limits.flatMap((limit) =>
      facts.proves(limit) ? [] : [this.#compare(limit as Test, facts) ?? this.cursor.i32(0)],
    );
    return checks.reduce((a, b) => this.cursor.op("i32.and", [a, b]), value);
  }

  /** Only the two sides need to fit: wrapping on the way to them does no harm. */
  #compare({ kind, of }: Test, facts: Facts): Value | undefined {
    const isStrict = kind === "nonnegative" && of.constantTerm === -1n;
    const whole = isStrict ? of.plus(1) : of;
    const added = Polynomial.sum(whole.terms.filter((term) => term.key !== "" && term.coefficient > 0n));
    const lefts = [added, added.plus(whole.constantTerm), whole.minus(whole.constantTerm), whole];
    for (const { type, suffix, min, max } of TYPES) {
      const fits = (side: Polynomial): boolean => facts.range(side).min >= min && facts.range(side).max <= max;
      const left = lefts.find((side) => fits(side) && fits(side.minus(whole)));
      if (left === undefined) continue;
      const name = { nonnegative: `${isStrict ? "gt" : "ge"}_${suffix}`, zero: "eq", nonzero: "ne" }[kind];
      const sides = [left, left.minus(whole)].map((side) => this.expander.expand(side, type));
      return this.cursor.op(`${type}.${name}` as OperatorName, sides);
    }
    return undefined;
  }
}

/** Lower bounds on one atom come first, the tightest of them leading. */
function complexity(condition: Condition): number {
  if (!("of" in condition)) return Number.MAX_SAFE_INTEGER;
  const { terms, key, constantTerm } = condition.of;
  const variables = terms.filter((term) => term.key !== "");
  return (
    variables.reduce((sum, term) => sum + 1000 * term.factors.length, 0) +
    (key.includes("(") ? 500 : 0) +
    (constantTerm < 0n ? 0 : 1)
  );
}

/** Bounds on the atoms of the largest terms, under which the whole polynomial fits in 64 bits. */
function limitsFor(polynomial: Polynomial, facts: Facts): Condition[] | undefined {
  const share = 2n ** 62n / BigInt(polynomial.terms.length);
  const limits: Condition[] = [];
  for (const term of polynomial.terms) {
    const { min, max } = facts.range(Polynomial.sum([term]));
    if (-share <= min && max <= share) continue;
    const limit = limitPerFactor(term, share);
    if (limit === undefined) return undefined;
    const bounds = (atom: Atom): Condition[] => {
      const factor = Polynomial.product(1n, [atom]);
      return [conditions.atLeast(factor, -limit), conditions.atLeast(limit, factor)];
    };
    limits.push(...term.factors.flatMap(bounds));
  }
  return limits.includes(conditions.never) ? undefined : limits;
}

function limitPerFactor({ coefficient, factors }: Monomial, share: bigint): bigint | undefined {
  const room = share / (coefficient < 0n ? -coefficient : coefficient);
  if (factors.length === 0 || room === 0n) return undefined;
  return 1n << BigInt(Math.floor((room.toString(2).length - 1) / factors.length));
}
