// What it takes for a branch to go its likely way, in the few forms that merge with each other. A fact never asks for
// less than the branch does.

import {
  allOnes,
  mnemonicOf,
  operandsOf,
  type Term,
  unsignedIn,
  type VerbatimTerms,
  widthOf,
  withConstant,
} from "@reknit/analysis";
import type { Instruction } from "@reknit/ir-core";

/** `subject & mask` is `value`, or with `not-bits` is not. */
export interface Bits {
  readonly kind: "bits" | "not-bits";
  readonly subject: Term;
  readonly mask: bigint;
  readonly value: bigint;
}

/** `subject` is one of the `count` values from `low` on, which may wrap around. */
export interface Range {
  readonly kind: "range";
  readonly subject: Term;
  readonly low: bigint;
  readonly count: bigint;
}

/** `left < right`, or `left <= right`. */
export interface Order {
  readonly kind: "order";
  readonly left: Term;
  readonly right: Term;
  readonly sign: "s" | "u";
  readonly isStrict: boolean;
}

/** `subject`, which is 0 or 1, is 1. */
export interface Truth {
  readonly kind: "truth";
  readonly subject: Term;
}

export type Fact = Bits | Range | Order | Truth;

const MAX_SPLIT_DEPTH = 4;
/** So few cases of a table are cheaper to test one by one, and then merge with other tests of its index. */
const MAX_LISTED = 3;
const SIGN_EXTENSIONS: Readonly<Record<string, number | undefined>> = { extend8_s: 8, extend16_s: 16, extend32_s: 32 };

export function isComparison(term: Term): boolean {
  if (term.kind !== "apply") return false;
  const { op } = term;
  return (op.isInteger || op.isFloat) && (op.category === "comparison" || op.operation === "eqz");
}

/** The facts that make a branch or select take this way. Undefined for a `br_table` that has no cheap test. */
export function factsFor(table: VerbatimTerms, { imm }: Instruction, condition: Term, way: number): Fact[] | undefined {
  return imm.kind === "cases"
    ? caseFacts(table, imm.cases, condition, way)
    : truthFacts(table, condition, way === 0, 0);
}

function isBoolean(term: Term, depth: number): boolean {
  if (isComparison(term)) return true;
  const operation = depth < MAX_SPLIT_DEPTH ? mnemonicOf(term) : "";
  return (operation === "and" || operation === "or") && operandsOf(term).every((arg) => isBoolean(arg, depth + 1));
}

function truthFacts(table: VerbatimTerms, condition: Term, holds: boolean, depth: number): Fact[] {
  const operation = mnemonicOf(condition);
  const [left, right] = operandsOf(condition);
  if (operation === "eqz") return truthFacts(table, left, !holds, depth);
  if (operation === (holds ? "and" : "or") && isBoolean(condition, depth)) {
    return operandsOf(condition).flatMap((arg) => truthFacts(table, arg, holds, depth + 1));
  }
  if (condition.kind !== "apply" || !isBoolean(condition, depth)) return [equalityFact(condition, 0n, !holds)];
  if (operation === "eq" || operation === "ne") {
    const isEqual = holds === (operation === "eq");
    const known = withConstant(condition, operation);
    if (known !== undefined) return [equalityFact(known[0], known[1], isEqual)];
    return [isEqual ? equalityFact(table.apply("xor", left, right), 0n, true) : truth(table.apply("ne", left, right))];
  }
  const op = holds ? condition.op : condition.op.negated;
  if (op?.signedness === undefined) return [holds ? truth(condition) : equalityFact(condition, 0n, true)];
  const [lower, upper] = op.operation === "lt" || op.operation === "le" ? [left, right] : [right, left];
  const isStrict = op.operation === "lt" || op.operation === "gt";
  return [orderFact(lower, upper, op.signedness === "signed" ? "s" : "u", isStrict)];
}

function truth(subject: Term): Truth {
  return { kind: "truth", subject };
}

function equalityFact(subject: Term, value: bigint, isEqual: boolean): Fact {
  const bits = bitsFact(subject, allOnes(subject.type), value);
  if (isEqual) return bits;
  const { mask } = bits;
  if (mask !== 0n && (mask & (mask - 1n)) === 0n && (bits.value & ~mask) === 0n) {
    return { ...bits, value: bits.value ^ mask };
  }
  if (bits.subject !== subject) return { ...bits, kind: "not-bits" };
  return { kind: "range", subject, low: value + 1n, count: allOnes(subject.type) };
}

/** Looks through masks, shifts and conversions for the word whose bits are tested. */
export function bitsFact(subject: Term, mask: bigint, value: bigint): Bits {
  const operation = mnemonicOf(subject);
  const width = BigInt(widthOf(subject.type));
  const [inner, constant] = withConstant(subject, operation) ?? [];
  if ((value & ~mask) !== 0n) return { kind: "bits", subject, mask, value };
  if (inner !== undefined && constant !== undefined) {
    const shift = constant % width;
    if (operation === "and") return bitsFact(inner, mask & constant, value);
    if (operation === "xor") return bitsFact(inner, mask, value ^ (constant & mask));
    if (operation === "shr_u") {
      const kept = mask & (allOnes(subject.type) >> shift);
      if ((value & ~kept) === 0n) return bitsFact(inner, kept << shift, value << shift);
    }
    if (operation === "shr_s" && mask >> (width - shift) === 0n) return bitsFact(inner, mask << shift, value << shift);
    if (operation === "shl" && value % (1n << shift) === 0n) return bitsFact(inner, mask >> shift, value >> shift);
  }
  if (operation === "wrap_i64") return bitsFact(operandsOf(subject)[0], mask, value);
  const narrow = SIGN_EXTENSIONS[operation];
  if (narrow !== undefined && mask === 1n << (width - 1n)) {
    const shift = width - BigInt(narrow);
    return bitsFact(operandsOf(subject)[0], mask >> shift, value >> shift);
  }
  return { kind: "bits", subject, mask, value };
}

function orderFact(left: Term, right: Term, sign: Order["sign"], isStrict: boolean): Fact {
  const largest = allOnes(left.type);
  // Adding `least` turns a signed order into the unsigned one.
  const least = sign === "s" ? (largest + 1n) / 2n : 0n;
  const gap = isStrict ? 1n : 0n;
  const [lower, upper] = [unsignedIn(left), unsignedIn(right)];
  if (upper !== undefined) return { kind: "range", subject: left, low: least, count: (upper ^ least) + 1n - gap };
  if (lower === undefined) return { kind: "order", left, right, sign, isStrict };
  return { kind: "range", subject: right, low: lower + gap, count: largest + 1n - (lower ^ least) - gap };
}

function caseFacts(table: VerbatimTerms, cases: readonly number[], index: Term, way: number): Fact[] | undefined {
  const last = cases.length - 1;
  const isDefault = cases[last] === way;
  // The indices that go this way, or if it is the default, those that do not.
  const listed = cases.flatMap((edge, position) => ((edge === way) !== isDefault ? [BigInt(position)] : []));
  if (listed.length === 0) return [];
  const [low, high] = [listed[0], listed[listed.length - 1]];
  const count = high - low + 1n;
  if (count === BigInt(listed.length)) {
    if (!isDefault) return [{ kind: "range", subject: index, low, count }];
    return [{ kind: "range", subject: index, low: high + 1n, count: (1n << 32n) - count }];
  }
  if (isDefault && listed.length <= MAX_LISTED) return listed.map((position) => equalityFact(index, position, false));
  if (high >= 32n) return undefined;
  const set = listed.reduce((bits, position) => bits | (1n << position), 0n);
  const bit = table.apply("shr_u", table.constant("i32", set), index);
  const isListed = table.apply("and", bit, table.apply("lt_u", index, 32n));
  return [isDefault ? { kind: "bits", subject: isListed, mask: allOnes("i32"), value: 0n } : truth(isListed)];
}
