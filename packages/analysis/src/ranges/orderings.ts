// Two integers are equal, or else one is less as signed and one is less as unsigned. That makes five orderings, and a
// set of them is both what a comparison asks and what is known of a pair.
import type { Operator } from "@reknit/ir-core";
import type { Range } from "./range.js";

const EQUAL = 1;
const [BOTH_LESS, ONLY_SIGNED_LESS, ONLY_UNSIGNED_LESS, BOTH_GREATER] = [2, 4, 8, 16];
const SIGNED_LESS = BOTH_LESS | ONLY_SIGNED_LESS;
const UNSIGNED_LESS = BOTH_LESS | ONLY_UNSIGNED_LESS;
const SIGNED_GREATER = BOTH_GREATER | ONLY_UNSIGNED_LESS;
const UNSIGNED_GREATER = BOTH_GREATER | ONLY_SIGNED_LESS;
const ANY = 31;

/** Sets of the ways in which two integers can be ordered, as bits. */
export const Orderings = {
  any: ANY,
  equal: EQUAL,

  /** Those in which an integer comparison holds. */
  of({ operation, signedness }: Operator): number {
    const less = signedness === "signed" ? SIGNED_LESS : UNSIGNED_LESS;
    const greater = signedness === "signed" ? SIGNED_GREATER : UNSIGNED_GREATER;
    if (operation === "eq" || operation === "ne") return operation === "eq" ? EQUAL : ANY & ~EQUAL;
    if (operation === "lt" || operation === "le") return operation === "lt" ? less : less | EQUAL;
    return operation === "gt" ? greater : greater | EQUAL;
  },

  /** The same set, for the operands in the other order. */
  swap(set: number): number {
    const outer = (set & BOTH_LESS ? BOTH_GREATER : 0) | (set & BOTH_GREATER ? BOTH_LESS : 0);
    const inner = (set & ONLY_SIGNED_LESS ? ONLY_UNSIGNED_LESS : 0) | (set & ONLY_UNSIGNED_LESS ? ONLY_SIGNED_LESS : 0);
    return (set & EQUAL) | outer | inner;
  },

  /** Those that members of these ranges can be in. */
  between(a: Range, b: Range): number {
    let set = ANY;
    if (a.min >= b.max) set &= ~SIGNED_LESS;
    if (a.max <= b.min) set &= ~SIGNED_GREATER;
    if (a.unsignedMin >= b.unsignedMax) set &= ~UNSIGNED_LESS;
    if (a.unsignedMax <= b.unsignedMin) set &= ~UNSIGNED_GREATER;
    // The two readings disagree only when the signs differ.
    if (a.min >= 0 || b.max < 0) set &= ~ONLY_SIGNED_LESS;
    if (b.min >= 0 || a.max < 0) set &= ~ONLY_UNSIGNED_LESS;
    const isApart = a.min > b.max || a.max < b.min || a.unsignedMin > b.unsignedMax || a.unsignedMax < b.unsignedMin;
    return isApart || ((a.ones & b.zeros) | (a.zeros & b.ones)) !== 0 ? set & ~EQUAL : set;
  },

  /** The answer of a comparison whose operands are in one of these orderings, if they all give the same. */
  decide(op: Operator, possible: number): boolean | undefined {
    const holds = Orderings.of(op);
    return (possible & holds) === 0 ? false : (possible & ~holds) === 0 ? true : undefined;
  },

  /** The members of `a` that can be in one of these orderings with a member of `b`. */
  constrain(a: Range, set: number, b: Range): Range {
    if (set === EQUAL) return a.intersect(b);
    const gap = set & EQUAL ? 0 : 1;
    const narrowed = a.narrow(
      set & SIGNED_LESS ? -Infinity : b.min + gap,
      set & SIGNED_GREATER ? Infinity : b.max - gap,
      set & UNSIGNED_LESS ? 0 : b.unsignedMin + gap,
      set & UNSIGNED_GREATER ? Infinity : b.unsignedMax - gap,
      0,
      0,
    );
    // Below a number that is not negative, as unsigned, there are no negative ones.
    if ((set & UNSIGNED_GREATER) === 0 && b.min >= 0) return narrowed.signed(0, Infinity);
    const { only } = b;
    if (gap === 0 || only === undefined) return narrowed;
    const { min, max, unsignedMin } = narrowed;
    const least = only >= 0 && only === unsignedMin ? only + 1 : 0;
    return narrowed.narrow(only === min ? min + 1 : min, only === max ? max - 1 : max, least, Infinity, 0, 0);
  },
};
