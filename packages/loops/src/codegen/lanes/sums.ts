// Terms as sums of multiples, so that they compare by meaning and not by spelling.
import type { Interval } from "@reknit/analysis";
import { hull, larger, smaller } from "./ranges.js";
import { isConstant, type LaneTerm } from "./terms.js";

export interface Sum {
  readonly constant: bigint;
  readonly factors: ReadonlyMap<LaneTerm, bigint>;
}

/** In place of a number of bits: over the integers, and not modulo a power of two. */
export const EXACTLY = Infinity;

const known = new WeakMap<LaneTerm, Map<number, Sum>>();

/** A sum that equals the term modulo `2^bits`. */
export function sumOf(term: LaneTerm, bits: number): Sum {
  const byBits = known.get(term) ?? new Map<number, Sum>();
  const sum = byBits.get(bits) ?? expand(term, bits);
  known.set(term, byBits.set(bits, sum));
  return sum;
}

function expand(term: LaneTerm, bits: number): Sum {
  const [a, b] = term.args;
  if (term.kind === "constant") return { constant: reduce(term.min, bits), factors: new Map() };
  if (term.kind === "add" || term.kind === "sub") return combine(bits, [1n, a], [term.kind === "add" ? 1n : -1n, b]);
  if (term.kind === "mul" && isConstant(b)) return combine(bits, [b.min, a]);
  if (term.kind === "wrap" && term.bits >= bits) return sumOf(a, bits);
  return { constant: 0n, factors: new Map([[term, 1n]]) };
}

const reduce = (value: bigint, bits: number): bigint => (bits === EXACTLY ? value : BigInt.asIntN(bits, value));

type Multiple = readonly [factor: bigint, term: LaneTerm];

function combine(bits: number, ...parts: readonly Multiple[]): Sum {
  let constant = 0n;
  const factors = new Map<LaneTerm, bigint>();
  for (const [scale, part] of parts) {
    const sum = sumOf(part, bits);
    constant += scale * sum.constant;
    for (const [term, factor] of sum.factors) {
      const total = reduce((factors.get(term) ?? 0n) + scale * factor, bits);
      if (total === 0n) factors.delete(term);
      else factors.set(term, total);
    }
  }
  return { constant: reduce(constant, bits), factors };
}

/** What these multiples add up to modulo `2^bits`, if that is a constant. */
export function totalOf(bits: number, ...parts: readonly Multiple[]): bigint | undefined {
  const { constant, factors } = combine(bits, ...parts);
  return factors.size === 0 ? constant : undefined;
}

export const areCongruent = (a: LaneTerm, b: LaneTerm, bits: number): boolean =>
  totalOf(bits, [1n, a], [-1n, b]) === 0n;

/** The bounds of `a - b`, once what they share has cancelled. */
export function differenceOf(a: LaneTerm, b: LaneTerm): Interval {
  const { constant, factors } = combine(EXACTLY, [1n, a], [-1n, b]);
  let [min, max] = [constant, constant];
  for (const [term, factor] of factors) {
    const part = hull(term.min * factor, term.max * factor);
    [min, max] = [min + part.min, max + part.max];
  }
  return { min: larger(min, a.min - b.max), max: smaller(max, a.max - b.min) };
}
