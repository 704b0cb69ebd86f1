// One spelling for bitwise operations with a constant. A compiler that knows some bits of an unrolled counter trims the
// masks and splits the sums of each copy in its own way, and the copies must come out alike all the same.
import type { Operator, ValueType } from "@reknit/ir-core";
import { bitLength, lowZeros, trailingZeros, upperBound } from "./integers.js";
import { offsetIn, partsOf, type Term, widthOf, withConstant } from "./term.js";

/** The methods of `Terms` that these rules build their results with. */
interface Algebra {
  constant(type: ValueType, value: bigint): Term;
  integer(name: string, ...args: Term[]): Term;
  plus(term: Term, offset: bigint): Term;
  scale(term: Term, factor: bigint): Term;
  dividedBy(term: Term, divisor: bigint): Term | undefined;
  stem(term: Term): Term;
}

const lowBits = (count: number): bigint => (1n << BigInt(count)) - 1n;
const clearBits = (term: Term): number => Math.min(trailingZeros(term), widthOf(term.type) - 1);

/** `a OP right` in its usual form, or undefined if it has that already. */
export function simplifyBitwise(terms: Algebra, op: Operator, a: Term, right: bigint): Term | undefined {
  const name = op.operation;
  if (name === "and") return masked(terms, a, right);
  if (name === "or" || name === "xor") return combined(terms, name, a, right);
  const amount = Number(right & BigInt(widthOf(a.type) - 1));
  if (name === "shl") return terms.scale(withoutTopBits(terms, a, amount), 1n << BigInt(amount));
  if (["shr", "rotl", "rotr"].includes(name) && amount === 0) return a;
  return name === "shr" ? shiftedDown(terms, op.mnemonic, a, amount) : undefined;
}

/** The part of the constant that lies in bits which are clear in the rest, so that adding it carries nothing. */
function lowPartOf(terms: Algebra, term: Term): bigint {
  const offset = offsetIn(term);
  return offset === 0n ? 0n : offset & lowBits(clearBits(terms.stem(term)));
}

function masked(terms: Algebra, a: Term, mask: bigint): Term | undefined {
  const and = (term: Term, bits: bigint): Term => terms.integer("and", term, terms.constant(a.type, bits));
  if (mask === 0n) return terms.constant(a.type, 0n);
  if (mask === -1n) return a;
  const low = lowPartOf(terms, a);
  if (low !== 0n) return terms.plus(and(terms.plus(a, -low), mask), low & mask);
  const clear = clearBits(a);
  if (mask >> BigInt(clear) === 0n) return terms.constant(a.type, 0n);
  const possible = lowBits(bitLength(upperBound(a))) & ~lowBits(clear);
  if ((possible & mask) === possible) return a;
  const shift = BigInt(Math.min(lowZeros(offsetIn(a)), ...partsOf(a).map(({ scale }) => lowZeros(scale))));
  if (shift === 0n) return undefined;
  return terms.scale(and(terms.dividedBy(a, 1n << shift) as Term, mask >> shift), 1n << shift);
}

function combined(terms: Algebra, name: "or" | "xor", a: Term, right: bigint): Term | undefined {
  const stem = terms.stem(a);
  const clear = BigInt(clearBits(stem));
  // Where the stem's low bits are clear, an operator on those bits sees the constant alone.
  const low = name === "or" ? offsetIn(a) | right : offsetIn(a) ^ right;
  if (right >> clear === 0n) return terms.plus(stem, low);
  if (name === "or" || right >> clear !== -1n) return undefined;
  return terms.plus(terms.scale(stem, -1n), low);
}

function shiftedDown(terms: Algebra, name: string, a: Term, amount: number): Term | undefined {
  const [operand, mask] = name === "shr_u" ? (withConstant(a, "and") ?? []) : [];
  if (operand !== undefined && mask !== undefined) {
    const shifted = terms.integer(name, operand, terms.constant(a.type, BigInt(amount)));
    return terms.integer("and", shifted, terms.constant(a.type, mask >> BigInt(amount)));
  }
  const low = lowPartOf(terms, a);
  if (low === 0n) {
    // A counter times the number of copies, if that does not overflow.
    const quotient = a.kind === "sum" ? terms.dividedBy(a, 1n << BigInt(amount)) : undefined;
    const room = widthOf(a.type) - amount - Number(name === "shr_s");
    return quotient !== undefined && bitLength(upperBound(quotient)) <= room ? quotient : undefined;
  }
  const shifted = terms.integer(name, terms.plus(a, -low), terms.constant(a.type, BigInt(amount)));
  return terms.plus(shifted, low >> BigInt(amount));
}

/** The same in all but the top `count` bits, which a shift is about to drop and a compiler has therefore cleared. */
function withoutTopBits(terms: Algebra, a: Term, count: number): Term {
  const [operand, bits] = withConstant(a, "and", "xor") ?? [];
  if (operand === undefined || bits === undefined || a.kind !== "apply") return a;
  const extended = BigInt.asIntN(widthOf(a.type) - count, bits);
  return extended === BigInt.asIntN(widthOf(a.type), bits)
    ? a
    : terms.integer(a.op.mnemonic, operand, terms.constant(a.type, extended));
}
