// What the integer operators do, at any width: to a scalar, or to one lane.
import type { TrapKind } from "@reknit/ir-core";
import { all, bv, compare, equal, ite, literal, resize, slice, split, type Term } from "../terms.js";

/** A trap, and when it happens. Of several, the first wins. */
export type Trap = readonly [kind: TrapKind, when: Term];

type Rule = (a: Term, b: Term, isSigned: boolean) => Term;

const sign = (isSigned: boolean): string => (isSigned ? "s" : "u");
const less: Rule = (a, b, isSigned) => compare(`bv${sign(isSigned)}lt`, a, b);
const atMost: Rule = (a, b, isSigned) => compare(`bv${sign(isSigned)}le`, a, b);

/** Each gives a Boolean. */
export const integerTests: Readonly<Record<string, Rule | undefined>> = {
  eqz: (a) => equal(a, 0),
  eq: (a, b) => equal(a, b),
  ne: (a, b) => compare("distinct", a, b),
  lt: less,
  gt: (a, b, isSigned) => less(b, a, isSigned),
  le: atMost,
  ge: (a, b, isSigned) => atMost(b, a, isSigned),
};

/** A shift's count is taken modulo the width. */
const countOf = (count: Term, { width }: Term): Term => resize(slice(count, 0, Math.log2(width)), width);

const rotateLeft = (a: Term, count: Term): Term =>
  bv("bvor", bv("bvshl", a, countOf(count, a)), bv("bvlshr", a, countOf(bv("bvneg", count), a)));

const firstSet = (bits: readonly Term[]): Term =>
  bits.reduceRight(
    (rest, bit, index) => ite(equal(bit, 1), literal(index, bits.length), rest),
    literal(bits.length, bits.length),
  );

/** The number of `width` bits that is nearest to a wider, signed one. */
export function saturate(wide: Term, width: number, isSigned: boolean): Term {
  const size = 1n << BigInt(width);
  const [least, most] = isSigned ? [-size / 2n, size / 2n - 1n] : [0n, size - 1n];
  const limited = ite(compare("bvsgt", wide, most), literal(most, width), resize(wide, width));
  return ite(compare("bvslt", wide, least), literal(least, width), limited);
}

const doubled = (a: Term, isSigned: boolean): Term => resize(a, 2 * a.width, isSigned);
const exact = (head: string, a: Term, b: Term, isSigned: boolean): Term =>
  bv(head, doubled(a, isSigned), doubled(b, isSigned));

export const integerOperations: Readonly<Record<string, Rule | undefined>> = {
  add: (a, b) => bv("bvadd", a, b),
  sub: (a, b) => bv("bvsub", a, b),
  mul: (a, b) => bv("bvmul", a, b),
  div: (a, b, isSigned) => bv(`bv${sign(isSigned)}div`, a, b),
  rem: (a, b, isSigned) => bv(`bv${sign(isSigned)}rem`, a, b),
  and: (a, b) => bv("bvand", a, b),
  or: (a, b) => bv("bvor", a, b),
  xor: (a, b) => bv("bvxor", a, b),
  not: (a) => bv("bvnot", a),
  andnot: (a, b) => bv("bvand", a, bv("bvnot", b)),
  shl: (a, b) => bv("bvshl", a, countOf(b, a)),
  shr: (a, b, isSigned) => bv(isSigned ? "bvashr" : "bvlshr", a, countOf(b, a)),
  rotl: rotateLeft,
  rotr: (a, b) => rotateLeft(a, bv("bvneg", b)),
  clz: (a) => firstSet(split(a, 1).reverse()),
  ctz: (a) => firstSet(split(a, 1)),
  popcnt: (a) => resize(bv("bvadd", literal(0, 7), ...split(a, 1).map((bit) => resize(bit, 7))), a.width),
  extend8: (a) => resize(slice(a, 0, 8), a.width, true),
  extend16: (a) => resize(slice(a, 0, 16), a.width, true),
  extend32: (a) => resize(slice(a, 0, 32), a.width, true),
  neg: (a) => bv("bvneg", a),
  abs: (a) => ite(compare("bvslt", a, 0), bv("bvneg", a), a),
  min: (a, b, isSigned) => ite(less(a, b, isSigned), a, b),
  max: (a, b, isSigned) => ite(less(a, b, isSigned), b, a),
  add_sat: (a, b, isSigned) => saturate(exact("bvadd", a, b, isSigned), a.width, isSigned),
  sub_sat: (a, b, isSigned) => saturate(exact("bvsub", a, b, isSigned), a.width, isSigned),
  avgr: (a, b) => slice(bv("bvadd", exact("bvadd", a, b, false), 1), 1, a.width),
  q15mulr_sat: (a, b) => saturate(bv("bvashr", bv("bvadd", exact("bvmul", a, b, true), 0x4000), 15), 16, true),
};

export function integerTraps(operation: string, a: Term, b: Term, isSigned: boolean): Trap[] {
  if (operation !== "div" && operation !== "rem") return [];
  const byZero: Trap = ["divide-by-zero", equal(b, 0)];
  if (operation === "rem" || !isSigned) return [byZero];
  return [byZero, ["integer-overflow", all([equal(a, 1n << BigInt(a.width - 1)), equal(b, -1)])]];
}
