// Polynomials are exact: their arithmetic is that of the integers, and nothing in them wraps. Wrapping is said
// outright, with `bits`. That is what lets one type describe both what code computes and what a guard must check.
import type { MemoryHandle, Value } from "@reknit/ir-core";
import type { Loop } from "../loops.js";
import { type Atom, rangeOfAtom } from "./atom.js";
import { floorDivide, type Interval, intervalOfWidth, isWithin, larger, multiply, trailingZeros } from "./interval.js";

/** A coefficient times a product of atoms. Terms with the same `key` have the same factors. */
export interface Monomial {
  readonly key: string;
  readonly coefficient: bigint;
  readonly factors: readonly Atom[];
}

/** A polynomial, or a constant that stands for one. */
export type Operand = Polynomial | bigint | number;

const ONE: Interval = { min: 1n, max: 1n };

const byKey = (a: { readonly key: string }, b: { readonly key: string }): number =>
  a.key < b.key ? -1 : Number(a.key > b.key);

/** An immutable sum of terms, in a canonical order. */
export class Polynomial {
  static readonly zero: Polynomial = new Polynomial([]);
  #key: string | undefined;
  #leaves: readonly Atom[] | undefined;
  #range: Interval | undefined;

  /** No coefficient is zero, and the constant term, whose key is empty, comes first. */
  private constructor(readonly terms: readonly Monomial[]) {}

  static from(operand: Operand): Polynomial {
    if (operand instanceof Polynomial) return operand;
    const coefficient = BigInt(operand);
    return coefficient === 0n ? Polynomial.zero : new Polynomial([{ key: "", coefficient, factors: [] }]);
  }

  static sum(terms: readonly Monomial[]): Polynomial {
    const merged: Monomial[] = [];
    const isSorted = terms.every((term, at) => at === 0 || terms[at - 1].key <= term.key);
    for (const term of isSorted ? terms : terms.toSorted(byKey)) {
      const isRepeated = merged.length > 0 && merged[merged.length - 1].key === term.key;
      const coefficient = isRepeated ? term.coefficient + (merged.pop() as Monomial).coefficient : term.coefficient;
      if (coefficient !== 0n) merged.push({ key: term.key, coefficient, factors: term.factors });
    }
    return new Polynomial(merged);
  }

  static product(coefficient: bigint, factors: readonly Atom[]): Polynomial {
    return coefficient === 0n ? Polynomial.zero : new Polynomial([termOf(coefficient, factors)]);
  }

  /** An i32 or i64 read as signed, without looking at how it is computed. */
  static value(value: Value): Polynomial {
    return Polynomial.product(1n, [{ kind: "value", key: `v${value.id}`, value }]);
  }

  /** 0 in the loop's first iteration, 1 in its second, and so on. */
  static iteration(loop: Loop): Polynomial {
    return Polynomial.product(1n, [{ kind: "iteration", key: `i${loop.header.id}`, loop }]);
  }

  static memorySize(memory: MemoryHandle): Polynomial {
    return Polynomial.product(1n, [{ kind: "memory-size", key: `m${memory.index}`, memory }]);
  }

  /** The same for equal polynomials of one function, and readable enough for debugging. */
  get key(): string {
    if (this.#key === undefined) {
      let text = "";
      for (const { coefficient, key } of this.terms) {
        const digits = coefficient === 1n ? "1" : coefficient === -1n ? "-1" : coefficient.toString();
        text += `${text && "+"}${digits}${key && "*"}${key}`;
      }
      this.#key = text || "0";
    }
    return this.#key;
  }

  /** Its value, if it has no atoms. */
  get constant(): bigint | undefined {
    const { terms } = this;
    return terms.length === 0 ? 0n : terms.length === 1 && terms[0].key === "" ? terms[0].coefficient : undefined;
  }

  get constantTerm(): bigint {
    return this.terms[0]?.key === "" ? this.terms[0].coefficient : 0n;
  }

  /** The atom that it consists of, if it is no more than that. */
  get atom(): Atom | undefined {
    const [term] = this.terms;
    return this.terms.length === 1 && term.coefficient === 1n && term.factors.length === 1
      ? term.factors[0]
      : undefined;
  }

  /** The values, iterations and memory sizes that it depends on, at any depth, each once. */
  get leaves(): readonly Atom[] {
    if (this.#leaves === undefined) {
      const leaves: Atom[] = [];
      for (const { factors } of this.terms) {
        for (const atom of factors) {
          for (const leaf of leavesOf(atom)) if (!leaves.some(({ key }) => key === leaf.key)) leaves.push(leaf);
        }
      }
      this.#leaves = leaves;
    }
    return this.#leaves;
  }

  equals(other: Operand): boolean {
    const { terms } = Polynomial.from(other);
    return (
      terms.length === this.terms.length &&
      this.terms.every(({ key, coefficient }, at) => coefficient === terms[at].coefficient && key === terms[at].key)
    );
  }

  plus(other: Operand): Polynomial {
    const [left, right] = [this.terms, Polynomial.from(other).terms];
    if (right.length === 0) return this;
    const merged: Monomial[] = [];
    let at = 0;
    for (const term of right) {
      while (at < left.length && left[at].key < term.key) merged.push(left[at++]);
      if (at === left.length || left[at].key !== term.key) merged.push(term);
      else {
        const coefficient = left[at++].coefficient + term.coefficient;
        if (coefficient !== 0n) merged.push({ key: term.key, coefficient, factors: term.factors });
      }
    }
    while (at < left.length) merged.push(left[at++]);
    return new Polynomial(merged);
  }

  minus(other: Operand): Polynomial {
    return this.plus(Polynomial.from(other).scaled(-1n));
  }

  times(other: Operand): Polynomial {
    if (!(other instanceof Polynomial)) return this.scaled(BigInt(other));
    if (other.constant !== undefined) return this.scaled(other.constant);
    if (this.constant !== undefined) return other.scaled(this.constant);
    const { terms } = other;
    return Polynomial.sum(
      this.terms.flatMap((a) => terms.map((b) => termOf(a.coefficient * b.coefficient, [...a.factors, ...b.factors]))),
    );
  }

  private scaled(by: bigint): Polynomial {
    if (by === 0n) return Polynomial.zero;
    if (by === 1n) return this;
    return new Polynomial(
      this.terms.map(({ key, coefficient, factors }) => ({ key, coefficient: coefficient * by, factors })),
    );
  }

  /** The simplest polynomial that is congruent to this one modulo 2^width. Use it before comparing wrapped results. */
  wrapped(width: number): Polynomial {
    const half = -intervalOfWidth(width, true).min;
    const isSmall = ({ coefficient }: Monomial): boolean => -half < coefficient && coefficient <= half;
    if (this.terms.every((term) => isSmall(term) && term.factors.every((atom) => !("of" in atom)))) return this;
    const modulus = 1n << BigInt(width);
    const terms = this.terms.flatMap((term): readonly Monomial[] => {
      const low = BigInt.asUintN(width, term.coefficient);
      if (low === 0n) return [];
      const coefficient = low > half ? low - modulus : low;
      if (isTooLargeToExpand(term)) return [{ ...term, coefficient }];
      for (const [position, atom] of term.factors.entries()) {
        const plain = withoutRounding(coefficient, atom, width);
        if (plain === undefined) continue;
        return plain.times(Polynomial.product(1n, term.factors.toSpliced(position, 1))).wrapped(width).terms;
      }
      return [{ ...term, coefficient }];
    });
    const sum = Polynomial.sum(terms);
    return sum.terms.every(isSmall) ? sum : sum.wrapped(width);
  }

  /** The integer that its lowest `width` bits spell: how a comparison or an access reads a wrapped result. */
  bits(width: number, signed: boolean): Polynomial {
    const target = intervalOfWidth(width, signed);
    if (isWithin(this.range(), target)) return this;
    const of = this.wrapped(width);
    const { min, max } = of.range();
    const turns = floorDivide(min - target.min, 1n << BigInt(width)) << BigInt(width);
    if (max - turns <= target.max) return of.minus(turns);
    return Polynomial.product(1n, [
      { kind: "bits", key: `${signed ? "s" : "u"}${width}(${of.key})`, of, width, signed },
    ]);
  }

  /** The quotient, rounded down. A divisor below 1 counts as 1. A part that 64 bits cannot hold is wrapped first. */
  dividedBy(operand: Operand): Polynomial {
    const given = Polynomial.from(operand);
    const divisor = given.equals(1n << 63n) ? given : given.bits(64, true);
    const of = isWithin(this.range(), intervalOfWidth(64, false)) ? this : this.bits(64, true);
    if (divisor.constant !== undefined) {
      const by = larger(divisor.constant, 1n);
      if (of.terms.every((term) => term.key === "" || term.coefficient % by === 0n)) {
        return Polynomial.sum(of.terms.map((term) => ({ ...term, coefficient: floorDivide(term.coefficient, by) })));
      }
    }
    return Polynomial.product(1n, [{ kind: "quotient", key: `(${of.key})/(${divisor.key})`, of, divisor }]);
  }

  /** Replaces atoms at any depth, inner ones first, and simplifies. `replace` gives undefined to keep one. */
  substitute(replace: (atom: Atom) => Polynomial | undefined): Polynomial {
    let terms: Monomial[] | undefined;
    for (let at = 0; at < this.terms.length; at++) {
      const replaced = substituteTerm(this.terms[at], replace);
      if (replaced === undefined) terms?.push(this.terms[at]);
      else {
        terms ??= this.terms.slice(0, at);
        for (const term of replaced.terms) terms.push(term);
      }
    }
    return terms === undefined ? this : Polynomial.sum(terms);
  }

  /** Its value when its leaves have the given ones. Without `valueFor` each is 1000, which estimates a size. */
  evaluate(valueFor: (leaf: Atom) => bigint = () => 1000n): bigint {
    let sum = 0n;
    for (const { coefficient, factors } of this.terms) {
      let product = coefficient;
      for (const atom of factors) product *= evaluateAtom(atom, valueFor);
      sum += product;
    }
    return sum;
  }

  /** What it is in a given iteration of a loop. */
  atIteration(loop: Loop, iteration: Operand): Polynomial {
    return this.substitute((atom) => (isIterationOf(atom, loop) ? Polynomial.from(iteration) : undefined));
  }

  /** Whether it names a value defined in the loop, or the iteration of that loop or of one inside it. */
  variesIn(loop: Loop): boolean {
    return this.leaves.some((atom) =>
      atom.kind === "value"
        ? !loop.isInvariant(atom.value)
        : atom.kind === "iteration" && loop.contains(atom.loop.header),
    );
  }

  /** As `start + step * iteration`, where neither part names this loop's iteration. They may vary in other ways. */
  linearIn(loop: Loop): { readonly start: Polynomial; readonly step: Polynomial } | undefined {
    const start: Monomial[] = [];
    const step: Monomial[] = [];
    for (const term of this.terms) {
      const others = term.factors.filter((atom) => !isIterationOf(atom, loop));
      if (others.length < term.factors.length - 1) return undefined;
      if (others.some((atom) => leavesOf(atom).some((leaf) => isIterationOf(leaf, loop)))) return undefined;
      if (others.length === term.factors.length) start.push(term);
      else step.push(termOf(term.coefficient, others));
    }
    return { start: Polynomial.sum(start), step: Polynomial.sum(step) };
  }

  /** Bounds on its value, from bounds on its atoms. */
  range(rangeOf?: (atom: Atom) => Interval): Interval {
    if (rangeOf === undefined) {
      this.#range ??= this.range(rangeOfAtom);
      return this.#range;
    }
    let [min, max] = [0n, 0n];
    for (const { coefficient, factors } of this.terms) {
      let term = factors.length === 0 ? ONE : rangeOf(factors[0]);
      for (let at = 1; at < factors.length; at++) term = multiply(term, rangeOf(factors[at]));
      min += coefficient * (coefficient > 0n ? term.min : term.max);
      max += coefficient * (coefficient > 0n ? term.max : term.min);
    }
    return { min, max };
  }
}

function termOf(coefficient: bigint, factors: readonly Atom[]): Monomial {
  if (factors.length < 2) return { key: factors[0]?.key ?? "", coefficient, factors };
  const sorted = factors.toSorted(byKey);
  return { key: sorted.map((atom) => atom.key).join("*"), coefficient, factors: sorted };
}

function leavesOf(atom: Atom): readonly Atom[] {
  if (atom.kind === "bits") return atom.of.leaves;
  return atom.kind === "quotient" ? [...atom.of.leaves, ...atom.divisor.leaves] : [atom];
}

function isIterationOf(atom: Atom, loop: Loop): boolean {
  return atom.kind === "iteration" && atom.loop.header === loop.header;
}

/** `coefficient * atom` modulo 2^width, if the coefficient undoes the atom's masking or shifting. */
function withoutRounding(coefficient: bigint, atom: Atom, width: number): Polynomial | undefined {
  if (atom.kind === "bits")
    return atom.width + trailingZeros(coefficient) >= width ? atom.of.times(coefficient) : undefined;
  const divisor = atom.kind === "quotient" ? atom.divisor.constant : undefined;
  if (atom.kind !== "quotient" || divisor === undefined || coefficient % divisor !== 0n) return undefined;
  if ((divisor & (divisor - 1n)) !== 0n) return undefined;
  return atom.of.minus(atom.of.bits(trailingZeros(divisor), false)).times(coefficient / divisor);
}

const MAX_EXPANSION = 256;

/** Whether multiplying out the sums inside its factors would take too many products. */
export function isTooLargeToExpand({ factors }: Monomial): boolean {
  if (factors.length < 2) return false;
  return factors.reduce((count, atom) => count * ("of" in atom ? atom.of.terms.length : 1), 1) > MAX_EXPANSION;
}

function evaluateAtom(atom: Atom, valueFor: (leaf: Atom) => bigint): bigint {
  if (!("of" in atom)) return valueFor(atom);
  const of = atom.of.evaluate(valueFor);
  if (atom.kind === "bits") return atom.signed ? BigInt.asIntN(atom.width, of) : BigInt.asUintN(atom.width, of);
  return floorDivide(of, larger(atom.divisor.evaluate(valueFor), 1n));
}

/** Undefined if no factor changes. */
function substituteTerm(term: Monomial, replace: (atom: Atom) => Polynomial | undefined): Polynomial | undefined {
  const { coefficient, factors } = term;
  let product: Polynomial | undefined;
  for (let at = 0; at < factors.length; at++) {
    const factor = substituteAtom(factors[at], replace);
    if (factor !== undefined) product ??= Polynomial.product(coefficient, factors.slice(0, at));
    product = product?.times(factor ?? Polynomial.product(1n, [factors[at]]));
  }
  return product;
}

function substituteAtom(atom: Atom, replace: (atom: Atom) => Polynomial | undefined): Polynomial | undefined {
  let rebuilt: Polynomial | undefined;
  if (atom.kind === "bits") {
    const of = atom.of.substitute(replace);
    if (of !== atom.of) rebuilt = of.bits(atom.width, atom.signed);
  } else if (atom.kind === "quotient") {
    const [of, divisor] = [atom.of.substitute(replace), atom.divisor.substitute(replace)];
    // The new dividend has the old one's value, though its own range may not show that it fits.
    const fitted = isWithin(of.range(), intervalOfWidth(64, true)) ? of : of.bits(64, atom.of.range().min < 0n);
    if (of !== atom.of || divisor !== atom.divisor) rebuilt = fitted.dividedBy(divisor);
  }
  if (rebuilt === undefined) return replace(atom);
  const whole = rebuilt.atom;
  return (whole?.kind === atom.kind ? replace(whole) : undefined) ?? rebuilt;
}
