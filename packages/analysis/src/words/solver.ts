// Decides what follows from the tests that a path has passed. A term that it cannot take apart is an unknown to it,
// which can only make it prove less.

import type { Operator } from "@reknit/ir-core";
import { magnitude } from "../integers/interval.js";
import { type Bit, type BitVector, Diagrams, FALSE, literal, MAX_WORDS, resize, TooHard, TRUE } from "./bdd.js";
import { bitLength, lowZeros } from "./integers.js";
import {
  constantIn,
  factorsOf,
  isInteger,
  offsetIn,
  type Part,
  partsOf,
  subterms,
  type Term,
  widthOf,
} from "./term.js";
import type { Terms } from "./terms.js";

/** The outcome of a branch, and of those before it. */
export interface PathCondition {
  readonly term: Term;
  readonly holds: boolean;
  readonly previous: PathCondition | undefined;
}

const MAX_DEPTH = 64;
const MAX_ADDENDS = 4;
const MAX_UNKNOWNS_IN_SELECT = 2;
/** A diagram doubles with each bit by which two words are shifted against each other. */
const MAX_SCALE_BITS = 9;
const UNDERSTOOD = new Set(["and", "or", "xor", "eqz", "lt", "le", "wrap_i64", "extend_i32"]);
const UNDERSTOOD_BY_CONSTANT = new Set(["shr", "div", "rem"]);

const isEquality = ({ isInteger, operation }: Operator): boolean =>
  isInteger && (operation === "eq" || operation === "ne");

const leavesUnder = (term: Term): number => [...subterms([term])].filter(({ kind }) => kind === "leaf").length;

export class Solver {
  #diagrams: Diagrams | undefined;
  readonly #words = new Map<Term, BitVector>();
  readonly #unknowns = new Map<Term, readonly Term[]>();
  readonly #definitions = new Map<Term, Term>();
  #unknownCount = 0;
  /** For one equation. Each that proves too hard halves it, since the next is likely to be its twin. */
  #stepsLeft = 1 << 15;

  constructor(private readonly terms: Terms) {}

  get bits(): Diagrams {
    this.#diagrams ??= new Diagrams(this.terms.budget);
    return this.#diagrams;
  }

  /** From now on the leaf stands for this term. */
  define(leaf: Term, term: Term): void {
    this.#definitions.set(leaf, term);
    for (const known of [...this.#unknowns.keys()]) {
      if (!this.#unknowns.get(known)?.includes(leaf)) continue;
      this.#unknowns.delete(known);
      this.#words.delete(known);
    }
  }

  /** Those of the conditions that bear on these terms. Throws `TooHard`, as all that build diagrams do. */
  assume(conditions: PathCondition | undefined, about: readonly Term[]): Bit {
    const relevant = new Set(about.flatMap((term) => this.#unknownsOf(term)));
    let all = TRUE;
    for (let condition = conditions; condition !== undefined; condition = condition.previous) {
      if (!this.#unknownsOf(condition.term).every((unknown) => relevant.has(unknown))) continue;
      all = this.bits.and(all, this.truth(condition.term, condition.holds));
    }
    return all;
  }

  /** Whether an earlier question has led to this term. */
  isTakenApart(term: Term): boolean {
    return this.#unknowns.has(term);
  }

  truth(term: Term, holds = true): Bit {
    const isNonzero = this.bits.isNonzero(this.word(term));
    return holds ? isNonzero : this.bits.not(isNonzero);
  }

  word(term: Term, depth = 0): BitVector {
    let word = this.#words.get(term);
    if (word !== undefined) return word;
    this.#unknownsOf(term, depth);
    const operands = this.#operands(term);
    if (operands === undefined) {
      if (this.#unknownCount === MAX_WORDS) throw new TooHard();
      word = this.bits.unknown(this.#unknownCount++, widthOf(term.type));
      if (term.kind === "leaf") word = word.map((bit, position) => (position < term.zeros ? FALSE : bit));
    } else {
      const words = operands.map((operand) => this.word(operand, depth + 1));
      word = this.#combine(term, words);
    }
    this.#words.set(term, word);
    return word;
  }

  /** Whether two terms are equal wherever the conditions hold. */
  equal(a: Term, b: Term, conditions: PathCondition | undefined, depth = 4): boolean {
    if (a === b) return true;
    if (a.type !== b.type) return false;
    if (this.#isSameEquation(a, b)) return true;
    if (conditions === undefined) return false;
    if (a.kind === "apply" && b.kind === "apply" && a.op === b.op && a.imm.kind === "none" && depth > 0) {
      const match = (others: readonly Term[]): boolean =>
        a.args.length === others.length && a.args.every((arg, i) => this.equal(arg, others[i], conditions, depth - 1));
      if (match(b.args) || (a.op.commutative && match(b.args.toReversed()))) return true;
    }
    try {
      return isInteger(a.type) && this.#isZero(this.terms.subtract(a, b), conditions);
    } catch (error) {
      if (!(error instanceof TooHard)) throw error;
      this.#stepsLeft >>= 1;
      return false;
    }
  }

  /** As `i == n - 1` and `i + 1 == n` are. */
  #isSameEquation(a: Term, b: Term): boolean {
    if (a.kind !== "apply" || b.kind !== "apply" || a.op !== b.op || !isEquality(a.op)) return false;
    const [x, y] = [a, b].map(({ args }) => this.terms.subtract(args[0], args[1]));
    return x === y || x === this.terms.scale(y, -1n);
  }

  /** Strides and the like are factored out, and what multiplies each must vanish. */
  #isZero(term: Term, conditions: PathCondition): boolean {
    const tested = new Set<Term>();
    for (let condition: PathCondition | undefined = conditions; condition; condition = condition.previous) {
      for (const unknown of this.#unknownsOf(condition.term)) tested.add(unknown);
    }
    const groups = new Map([["", { constant: offsetIn(term), parts: [] as Part[] }]]);
    const productsFirst = partsOf(term).toSorted((a, b) => factorsOf(b.atom).length - factorsOf(a.atom).length);
    for (const { atom, scale } of productsFirst) {
      const factors = factorsOf(atom);
      const isTested = (factor: Term): boolean => this.#unknownsOf(factor).every((unknown) => tested.has(unknown));
      // Of a product such as `n * (n & 3)`, the factor that was worked out is the count.
      const counted = factors.filter(isTested).sort((x, y) => Number(x.kind === "leaf") - Number(y.kind === "leaf"))[0];
      const rest = counted === undefined ? factors : factors.toSpliced(factors.indexOf(counted), 1);
      const isStride = counted?.kind === "leaf" && rest.length === 0 && groups.has(`${counted.id}`);
      const key = (isStride ? factors : rest).map((factor) => factor.id).join();
      const group = groups.get(key) ?? { constant: 0n, parts: [] };
      groups.set(key, group);
      if (counted === undefined || isStride) group.constant += scale;
      else group.parts.push({ atom: counted, scale });
    }
    if ([...groups.values()].some(({ constant, parts }) => parts.length === 0 && constant !== 0n)) return false;
    this.bits.allow(this.#stepsLeft);
    return [...groups.values()].every(({ constant, parts }) => {
      const { odd, width } = this.#oddPart(this.terms.sum(term.type, constant, parts));
      const isNonzero = this.bits.isNonzero(this.word(odd).slice(0, width));
      return this.bits.and(this.assume(conditions, [odd]), isNonzero) === FALSE;
    });
  }

  #unknownsOf(term: Term, depth = 0): readonly Term[] {
    let unknowns = this.#unknowns.get(term);
    if (unknowns !== undefined) return unknowns;
    if (depth > MAX_DEPTH) throw new TooHard();
    const operands = this.#operands(term);
    unknowns = operands ? [...new Set(operands.flatMap((operand) => this.#unknownsOf(operand, depth + 1)))] : [term];
    this.#unknowns.set(term, unknowns);
    return unknowns;
  }

  /** Undefined for an unknown. */
  #operands(term: Term): readonly Term[] | undefined {
    if (term.kind === "leaf") return this.#definitions.has(term) ? [this.#definitions.get(term) as Term] : undefined;
    if (term.kind === "sum") {
      const isSmall = ({ scale }: Part): boolean => bitLength(magnitude(scale)) <= MAX_SCALE_BITS;
      if (term.parts.length <= MAX_ADDENDS && term.parts.every(isSmall)) return term.parts.map(({ atom }) => atom);
      return term.constant === 0n ? undefined : [this.terms.stem(term)];
    }
    if (isEquality(term.op)) return [this.#oddPart(this.terms.subtract(term.args[0], term.args[1])).odd];
    // A count such as `min(a, b - c)` is divided among the pieces as a whole, and its makings only swell the diagrams.
    if (term.op.name === "select" && term.value !== undefined && leavesUnder(term) > MAX_UNKNOWNS_IN_SELECT)
      return undefined;
    if (!term.op.isInteger) return term.op.name === "select" ? term.args : undefined;
    if (UNDERSTOOD.has(term.op.operation)) return term.args;
    const operand = UNDERSTOOD_BY_CONSTANT.has(term.op.operation) ? constantIn(term.args[1]) : undefined;
    return operand !== undefined && operand > 0n && bitLength(operand) <= MAX_SCALE_BITS ? term.args : undefined;
  }

  #combine(term: Term, words: readonly BitVector[]): BitVector {
    const { bits } = this;
    const width = widthOf(term.type);
    if (term.kind === "leaf") return words[0];
    if (term.kind === "sum") {
      const isWhole = this.#operands(term)?.[0] === term.parts[0]?.atom;
      const scaleAt = (index: number): bigint => (isWhole ? term.parts[index].scale : 1n);
      return words.reduce((total, word, i) => bits.addScaled(total, word, scaleAt(i)), literal(term.constant, width));
    }
    const [a, b] = words;
    if (term.op.name === "select") return bits.select(bits.isNonzero(words[2]), a, b);
    const signed = term.op.signedness === "signed";
    const sign = signed ? a[a.length - 1] : FALSE;
    const name = term.op.operation;
    if (name === "and" || name === "or" || name === "xor") {
      return words.reduce((total, word) => total.map((bit, position) => bits[name](bit, word[position])));
    }
    if (name === "wrap_i64" || name === "extend_i32") return resize(a, width, sign);
    if (name === "eqz") return resize([bits.not(bits.isNonzero(a))], width);
    if (name === "eq" || name === "ne") {
      // Two pointers into one array cost less by their distance, in which the array's address cancels.
      const differ = bits.isNonzero(a.slice(0, this.#oddPart(this.terms.subtract(term.args[0], term.args[1])).width));
      return resize([name === "ne" ? differ : bits.not(differ)], width);
    }
    const constant = constantIn(term.args[1]) ?? 0n;
    if (name === "shr") return resize(a.slice(Number(constant) % width), width, sign);
    if (name === "div" || name === "rem") {
      const withSign = (word: BitVector): BitVector => bits.select(sign, bits.subtract(literal(0n, width), word), word);
      return withSign(bits.divide(withSign(a), constant)[name === "div" ? "quotient" : "remainder"]);
    }
    // No term is spelled with `gt` or `ge`.
    return resize([name === "lt" ? bits.less(a, b, signed) : bits.not(bits.less(b, a, signed))], width);
  }

  /** The term without the power of two that all its coefficients share, and how many low bits of that matter. */
  #oddPart(term: Term): { odd: Term; width: number } {
    const width = widthOf(term.type);
    const common = Math.min(width, lowZeros(offsetIn(term)), ...partsOf(term).map(({ scale }) => lowZeros(scale)));
    return { odd: this.terms.dividedBy(term, 1n << BigInt(common)) as Term, width: width - common };
  }
}
