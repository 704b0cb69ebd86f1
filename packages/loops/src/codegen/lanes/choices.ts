// Finds the minimum, maximum, magnitude or clamp that a choice between two terms amounts to.
import type { Interval } from "@reknit/analysis";
import { abs, add, complementOf, extremum, max, min, sub, wrap } from "./arithmetic.js";
import { floatExtremumOf } from "./floats.js";
import { maskOfFlag, select } from "./masks.js";
import { fits, hull, isMask, rangeOf, signIn, wrapped } from "./ranges.js";
import { areCongruent, EXACTLY, totalOf } from "./sums.js";
import { isConstant, type LaneTerm, termsUnder } from "./terms.js";
import { limitedTruncation } from "./truncations.js";

/** A term with the low `bits` of `mask ? x : y`. */
export function choose(mask: LaneTerm, x: LaneTerm, y: LaneTerm, bits: number): LaneTerm {
  const opposite = complementOf(mask);
  if (opposite !== undefined) return choose(opposite, y, x, bits);
  const [ifTrue, ifFalse] = [maskOfFlag(x), maskOfFlag(y)];
  if (ifTrue !== undefined && ifFalse !== undefined) return sub(0n, select(mask, ifTrue, ifFalse));
  const plain = select(mask, x, y);
  if (plain.kind !== "select" || isConstant(mask) || x === y) return plain;
  const ofFloats = floatExtremumOf(mask, x, y, bits) ?? limitedTruncation(mask, x, y);
  return ofFloats ?? orderedChoice(mask, x, y, bits) ?? clampOf(plain, bits) ?? plain;
}

function orderedChoice(mask: LaneTerm, x: LaneTerm, y: LaneTerm, bits: number): LaneTerm | undefined {
  if (mask.kind !== "lt") return undefined;
  const [left, right] = mask.args;
  // Where the two sides are equal either arm will do, so `a < b` also serves as `a <= b - 1` and `a + 1 <= b`.
  const readings = [[left, right]];
  if (isConstant(right)) readings.push([left, add(right, -1n)]);
  if (isConstant(left)) readings.push([add(left, 1n), right]);
  for (const [a, b] of readings) {
    const isDifference = (term: LaneTerm, sign: bigint): boolean =>
      totalOf(bits, [sign, term], [-1n, a], [1n, b]) === 0n;
    if (signIn(64, a, b) === undefined) continue;
    for (const [kind, sign, first] of [["min", 1n, a] as const, ["max", -1n, b] as const]) {
      if (totalOf(bits, [sign, x], [-sign, y], [-1n, a], [1n, b]) !== 0n) continue;
      if (areCongruent(x, first, bits)) return extremum(kind, a, b);
      const excess = kind === "min" ? sub(a, b) : sub(b, a);
      if (!fits(excess, 32, true)) continue;
      if (isConstant(y)) return extremum(kind, add(excess, y), y);
      if (isConstant(x)) return extremum(kind, add(kind === "min" ? sub(b, a) : sub(a, b), x), x);
      const shift = totalOf(bits, [1n, x], [-1n, first]);
      if (shift !== undefined) return add(extremum(kind, a, b), shift);
    }
    if (!fits(sub(a, b), 64, true)) continue;
    if (isDifference(x, -1n) && isDifference(y, 1n)) return abs(sub(a, b));
    if (isDifference(x, 1n) && isDifference(y, -1n)) return sub(0n, abs(sub(a, b)));
  }
  return undefined;
}

/** How far below a choice its dependence on the clamped term is followed. */
const CLAMP_DEPTH = 8;

/** What terms come to while `subject` stays in one piece of its range. */
class Piece {
  readonly #ranges = new Map<LaneTerm, Interval>();

  constructor(
    readonly subject: LaneTerm,
    readonly piece: Interval,
    readonly floor: number,
  ) {}

  rangeOf(term: LaneTerm): Interval {
    const range = this.#ranges.get(term) ?? this.#workOut(term);
    this.#ranges.set(term, range);
    return range;
  }

  #workOut(term: LaneTerm): Interval {
    const { subject, piece } = this;
    if (term === subject) return piece;
    if (term.args.length === 0 || term.depth < this.floor) return term;
    const bits = term.kind === "wrap" ? term.bits : EXACTLY;
    for (const sign of [1n, -1n]) {
      const shift = totalOf(bits, [1n, term], [-sign, subject]);
      if (shift === undefined) continue;
      const moved = hull(sign * piece.min + shift, sign * piece.max + shift);
      if (term.kind === "wrap") return rangeOf(term, [moved]);
      // The subject's own range may be far looser than this term's.
      return moved.min >= term.min && moved.max <= term.max ? moved : term;
    }
    const operands = term.args.map((arg) => this.rangeOf(arg));
    return rangeOf(term, operands);
  }

  /** The operand that nested choices end at. */
  resolve(term: LaneTerm, bits: number): LaneTerm {
    if (term === this.subject) return term;
    if (term.kind === "wrap" && term.bits >= bits) return this.resolve(term.args[0], bits);
    if (term.kind !== "select" && term.kind !== "min" && term.kind !== "max") return term;
    const [a, b] = term.args.map((arg) => this.rangeOf(arg));
    if (term.kind === "select") return a.min === a.max ? this.resolve(term.args[a.min < 0n ? 1 : 2], bits) : term;
    if (a.max > b.min && b.max > a.min) return term;
    return this.resolve(term.args[a.max <= b.min === (term.kind === "min") ? 0 : 1], bits);
  }
}

/** Tries each term that the choice tests or gives: is it constant below one bound, and above another, and itself between? */
function clampOf(choice: LaneTerm, bits: number): LaneTerm | undefined {
  const [mask, ...arms] = choice.args;
  const tests = termsUnder([mask], (term) => (isMask(term) ? term.args : []));
  const tested = [...tests].filter((term) => !isMask(term) && !isConstant(term));
  if (tested.length > 3) return undefined;
  const widths = new Set(tested.flatMap((term) => (term.kind === "wrap" ? [term.bits] : [])));
  const signed = [...widths].flatMap((width) => [...tested, ...arms].map((term) => wrap(term, width, true)));
  for (const subject of new Set([...tested, ...arms, ...signed])) {
    if (isConstant(subject) || signIn(64, subject) === undefined) continue;
    const clamp = asClamp(choice, subject, bits);
    if (clamp !== undefined) return clamp;
  }
  return undefined;
}

function asClamp(choice: LaneTerm, subject: LaneTerm, bits: number): LaneTerm | undefined {
  const within = (from: bigint, to: bigint): Piece => new Piece(subject, hull(from, to), choice.depth - CLAMP_DEPTH);
  const gives = (from: bigint, to: bigint, value: bigint): boolean => {
    const range = within(from, to).rangeOf(choice);
    return range.min === range.max && BigInt.asUintN(bits, range.min - value) === 0n;
  };
  const keeps = (from: bigint, to: bigint): boolean =>
    from > to || areCongruent(within(from, to).resolve(choice, bits), subject, bits);
  const boundsFrom = (end: bigint, inwards: bigint): bigint[] => {
    const { min: value } = within(end, end).rangeOf(choice);
    return [...new Set([wrapped(value, bits, false), wrapped(value, bits, true), end])].filter(
      (bound) =>
        bound >= subject.min &&
        bound <= subject.max &&
        (bound === end || gives(end, bound - inwards, bound)) &&
        (gives(bound, bound, bound) || keeps(bound, bound)),
    );
  };
  for (const low of boundsFrom(subject.min, 1n)) {
    const high = boundsFrom(subject.max, -1n).find((bound) => low < bound && keeps(low + 1n, bound - 1n));
    if (high !== undefined) return min(max(subject, low), high);
  }
  return undefined;
}
