import { type Atom, rangeOfAtom, rangeOfQuotient } from "./atom.js";
import { type Condition, conditions } from "./condition.js";
import { inequalities } from "./inequalities.js";
import { floorDivide, gcd, type Interval, intersect, intervalOfWidth, isWithin } from "./interval.js";
import { type Monomial, Polynomial } from "./polynomial.js";

/** Older facts are forgotten past this many, so that a query's cost has a limit. */
const MAX_FACTS = 48;

/** Conditions known to hold, and what follows from them. Immutable. */
export class Facts {
  static readonly none: Facts = new Facts([]);
  #bounds: Map<string, Interval> | undefined;
  /** By a term's key: its range, as two inequalities. */
  #limits: Map<string, Polynomial[]> | undefined;
  /** By key: the claims that elimination has been asked about. */
  #verdicts: Map<string, boolean> | undefined;

  /** Each polynomial is at least zero. */
  private constructor(private readonly known: readonly Polynomial[]) {}

  /** These facts and one more. What it cannot use, such as a choice that it cannot decide, is dropped. */
  assuming(condition: Condition): Facts {
    if (condition.kind === "all") return condition.parts.reduce<Facts>((facts, part) => facts.assuming(part), this);
    if (!("of" in condition)) return this;
    const of = this.simplify(condition.of);
    const sides = [of, of.times(-1)];
    const learned =
      condition.kind === "nonzero"
        ? sides.filter((side) => this.#isNonnegative(side)).map((side) => side.minus(1))
        : sides.slice(0, condition.kind === "zero" ? 2 : 1);
    if (learned.length === 0) return this;
    const facts = new Facts([...this.known, ...learned].slice(-MAX_FACTS));
    const unwrapped = learned.flatMap((fact) =>
      fact.terms.flatMap((term) => term.factors.flatMap((atom) => facts.#unwrap(atom))),
    );
    return unwrapped.length === 0 ? facts : new Facts([...facts.known, ...unwrapped]);
  }

  /** Bounds on a polynomial. */
  range(polynomial: Polynomial): Interval {
    const plain = polynomial.range((atom) => this.#rangeOfAtom(atom));
    if (this.known.length === 0 || polynomial.constant !== undefined) return plain;
    const { key, scale, shift } = normalForm(polynomial);
    const bound = this.#allBounds().get(key);
    if (bound === undefined) return plain;
    const [a, b] = [bound.min * scale + shift, bound.max * scale + shift];
    return intersect(plain, scale > 0n ? { min: a, max: b } : { min: b, max: a });
  }

  /** An equal polynomial, without the masks and wrapping that the facts show to do nothing. */
  simplify(polynomial: Polynomial): Polynomial {
    if (this.known.length === 0) return polynomial;
    return polynomial.substitute((atom) => {
      const { min, max } = this.#rangeOfAtom(atom);
      if (min === max) return Polynomial.from(min);
      if (atom.kind !== "bits") return undefined;
      const limits = intervalOfWidth(atom.width, atom.signed);
      if (isWithin(this.range(atom.of), limits)) return atom.of;
      if (atom.width < 31) return undefined;
      const fits =
        this.#isNonnegative(atom.of.minus(limits.min)) && this.#isNonnegative(atom.of.times(-1).plus(limits.max));
      return fits ? atom.of : undefined;
    });
  }

  /** What is left to check of a condition: `conditions.always` if it is proved, `conditions.never` if refuted. */
  reduce(condition: Condition): Condition {
    if (!("of" in condition)) return conditions[condition.kind](condition.parts.map((part) => this.reduce(part)));
    const of = this.simplify(condition.of);
    if (condition.kind === "nonnegative" && this.#isNonnegative(of)) return conditions.always;
    const isNegative = this.#isNonnegative(of.times(-1).minus(1));
    if (condition.kind === "nonnegative") return isNegative ? conditions.never : conditions.atLeast(of, 0);
    let isZero = conditions.equal(of, 0);
    if (isNegative || this.#isNonnegative(of.minus(1))) isZero = conditions.never;
    else if (this.#isNonnegative(of) && this.#isNonnegative(of.times(-1))) isZero = conditions.always;
    return condition.kind === "zero" ? isZero : conditions.not(isZero);
  }

  proves(condition: Condition): boolean {
    if (condition.kind === "all") return condition.parts.every((part) => this.proves(part));
    if (condition.kind === "any") return condition.parts.some((part) => this.proves(part));
    if (condition.kind === "nonnegative") return this.#isNonnegative(this.simplify(condition.of));
    return this.reduce(condition) === conditions.always;
  }

  #isNonnegative(claim: Polynomial): boolean {
    const { min, max } = this.range(claim);
    if (min >= 0n || max < 0n) return min >= 0n;
    // `Facts.none` outlives every function, and keys do not.
    if (this.known.length === 0) return this.#follows(claim);
    this.#verdicts ??= new Map();
    const verdict = this.#verdicts.get(claim.key) ?? this.#follows(claim);
    this.#verdicts.set(claim.key, verdict);
    return verdict;
  }

  #follows(claim: Polynomial): boolean {
    const keys = new Set(claim.terms.map((term) => term.key));
    keys.delete("");
    // Bounds on one term are in the ranges already. Two rounds of neighbours find the chains that compilers make.
    let related: Polynomial[] = [];
    for (let round = 0; round < 2; round++) {
      related = this.known.filter((fact) => variableTerms(fact) > 1 && fact.terms.some((term) => keys.has(term.key)));
      for (const fact of related) for (const { key } of fact.terms) if (key !== "") keys.add(key);
    }
    const terms = new Map([claim, ...related].flatMap((each) => each.terms).map((term) => [term.key, term]));
    terms.delete("");
    const masks = [...terms.values()].flatMap(({ factors }) =>
      factors.length === 1 ? this.#maskBound(factors[0]) : [],
    );
    if (related.length + masks.length === 0) return false;
    const limits = [...terms.values()].flatMap((term) => this.#limitsOn(term));
    return inequalities.imply([...related, ...masks, ...limits], claim);
  }

  #limitsOn({ key, factors }: Monomial): Polynomial[] {
    let limits = this.#limits?.get(key);
    if (limits === undefined) {
      const term = Polynomial.product(1n, factors);
      const { min, max } = this.range(term);
      limits = [term.minus(min), term.times(-1).plus(max)];
      if (this.known.length === 0) return limits;
      this.#limits ??= new Map();
      this.#limits.set(key, limits);
    }
    return limits;
  }

  /** Masking or dividing never enlarges a number that is not negative. */
  #maskBound(atom: Atom): Polynomial[] {
    if (!("of" in atom) || this.range(atom.of).min < 0n) return [];
    return [atom.of.minus(Polynomial.product(1n, [atom]))];
  }

  /** A bound on a reading such as `unsigned(n - 2)` is one on `n` too, if only one number of turns can lie between. */
  #unwrap(atom: Atom): Polynomial[] {
    if (atom.kind !== "bits") return [];
    const [reading, exact] = [this.#rangeOfAtom(atom), this.range(atom.of)];
    const modulus = 1n << BigInt(atom.width);
    const fewest = -floorDivide(reading.max - exact.min, modulus);
    if (fewest !== floorDivide(exact.max - reading.min, modulus)) return [];
    const same = atom.of.minus(fewest * modulus);
    const gap = same.minus(Polynomial.product(1n, [atom]));
    return [same.minus(reading.min), same.times(-1).plus(reading.max), gap, gap.times(-1)];
  }

  #rangeOfAtom(atom: Atom): Interval {
    const own =
      atom.kind === "quotient" ? rangeOfQuotient(this.range(atom.of), this.range(atom.divisor)) : rangeOfAtom(atom);
    return intersect(own, this.#allBounds().get(`1*${atom.key}`));
  }

  #allBounds(): Map<string, Interval> {
    if (this.#bounds !== undefined) return this.#bounds;
    this.#bounds = new Map();
    for (const fact of this.known) {
      const { key, scale, shift, core } = normalForm(fact);
      if (scale === 0n) continue;
      const { min, max } = this.#bounds.get(key) ?? core.range();
      const bound = scale > 0n ? { min: -floorDivide(shift, scale), max } : { min, max: floorDivide(shift, -scale) };
      this.#bounds.set(key, intersect({ min, max }, bound));
    }
    return this.#bounds;
  }
}

function variableTerms(polynomial: Polynomial): number {
  return polynomial.terms.length - (polynomial.constantTerm === 0n ? 0 : 1);
}

interface NormalForm {
  readonly key: string;
  readonly core: Polynomial;
  readonly scale: bigint;
  readonly shift: bigint;
}

const normalForms = new WeakMap<Polynomial, NormalForm>();

/** As `scale * core + shift`, with a core that is the same for all such relatives. */
function normalForm(polynomial: Polynomial): NormalForm {
  let form = normalForms.get(polynomial);
  if (form === undefined) {
    const terms = polynomial.terms.filter((term) => term.key !== "");
    const size = terms.reduce((all, term) => gcd(all, term.coefficient), 0n);
    const scale = terms[0]?.coefficient < 0n ? -size : size;
    const core = Polynomial.sum(terms.map((term) => ({ ...term, coefficient: term.coefficient / scale })));
    form = { key: core.key, core, scale, shift: polynomial.constantTerm };
    normalForms.set(polynomial, form);
  }
  return form;
}
