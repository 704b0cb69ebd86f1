// What can be told of an integer term from its form alone.
import type { Operator } from "@reknit/ir-core";
import { smaller } from "../integers/interval.js";
import { allOnes, type Term, widthOf } from "./term.js";

const LOOK_DEPTH = 6;
const LOOK_WIDTH = 4;

const isWide = (term: Term): boolean =>
  term.kind !== "leaf" && (term.kind === "sum" ? term.parts : term.args).length > LOOK_WIDTH;

export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);
export const smallestOf = (values: readonly bigint[]): bigint => values.reduce(smaller);
export const lowZeros = (value: bigint): number => (value === 0n ? 64 : bitLength(value & -value) - 1);

/** The operators that counts, masks and packed tables are made of, on signed operands. */
export function foldInteger(op: Operator, a: bigint, b: bigint, width: number): bigint | undefined {
  const [x, y] = [BigInt.asUintN(width, a), BigInt.asUintN(width, b)];
  const [p, q] = op.signedness === "unsigned" ? [x, y] : [a, b];
  const results: Record<string, (() => bigint | boolean | undefined) | undefined> = {
    and: () => a & b,
    or: () => a | b,
    xor: () => a ^ b,
    shr: () => p >> (y % BigInt(width)),
    div: () => (q > 0n ? p / q : undefined),
    rem: () => (q > 0n ? p % q : undefined),
    extend_i32: () => p,
    eqz: () => a === 0n,
    eq: () => a === b,
    ne: () => a !== b,
    lt: () => p < q,
    le: () => p <= q,
    gt: () => p > q,
    ge: () => p >= q,
  };
  const result = results[op.operation]?.();
  return result === undefined ? undefined : BigInt(result);
}

/** How many of its low bits are certainly clear. */
export function trailingZeros(term: Term, depth = LOOK_DEPTH): number {
  if (term.kind === "leaf") return term.zeros;
  if (depth === 0 || isWide(term)) return 0;
  if (term.kind === "sum") {
    let zeros = lowZeros(term.constant);
    for (const { atom, scale } of term.parts) {
      if (zeros > 0) zeros = Math.min(zeros, lowZeros(scale) + trailingZeros(atom, depth - 1));
    }
    return zeros;
  }
  const combine = { and: Math.max, mul: Math.max, or: Math.min, xor: Math.min }[term.op.mnemonic];
  return combine?.(...term.args.map((arg) => trailingZeros(arg, depth - 1))) ?? 0;
}

/** The most that a narrow unsigned load gives. */
export function loadedAtMost(op: Operator | undefined): bigint | undefined {
  const isNarrow = op?.category === "load" && op.isInteger && op.signedness === "unsigned";
  return isNarrow ? (1n << BigInt(8 * op.accessBytes)) - 1n : undefined;
}

/** A number that it never exceeds, read as unsigned. */
export function upperBound(term: Term, depth = LOOK_DEPTH): bigint {
  const top = allOnes(term.type);
  return depth === 0 || isWide(term) ? top : smallestOf([boundByForm(term, depth - 1) ?? top, top]);
}

function boundByForm(term: Term, depth: number): bigint | undefined {
  if (term.kind === "leaf") return term.max;
  if (term.kind === "sum") {
    let low = BigInt.asUintN(widthOf(term.type), term.constant);
    let high = low;
    for (const { atom, scale } of term.parts) {
      if (scale > 0n) high += scale * upperBound(atom, depth);
      else low += scale * upperBound(atom, depth);
    }
    return low < 0n ? undefined : high;
  }
  if (term.op.category === "load") return loadedAtMost(term.op);
  const name = term.op.mnemonic;
  if (name === "and") return smallestOf(term.args.map((arg) => upperBound(arg, depth)));
  if (name === "wrap_i64" || name === "extend_i32_u") return upperBound(term.args[0], depth);
  const amount = term.args[1];
  if (name !== "shr_u" || amount.kind !== "sum" || amount.parts.length > 0) return undefined;
  return upperBound(term.args[0], depth) >> (amount.constant & BigInt(widthOf(term.type) - 1));
}
