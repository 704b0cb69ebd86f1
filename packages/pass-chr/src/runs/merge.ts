// Folds facts into one test that implies them all:
//
//   x & 1, !(x & 4), x & 8       (x & 13) == 9
//   x >= 48, x <= 57             x - 48 < 10
//   i < n, i + 1 < n, i + 2 < n  i + 2 < n, in 64 bits
//   x != 9, x != 13, x != 32, …  !(mask >> x & x < 64)
//   x == 0, y == 0               (x | y) == 0

import { allOnes, type Term, type VerbatimTerms, widthOf, withConstant } from "@reknit/analysis";
import { groupBy, operators } from "@reknit/ir-core";
import { type Bits, bitsFact, type Fact, type Order, type Range } from "./facts.js";

/** The terms whose conjunction is the test, each 0 or 1. Undefined if the facts contradict each other. */
export function mergeFacts(table: VerbatimTerms, facts: readonly Fact[]): Term[] | undefined {
  const ranges = intersectRanges(
    table,
    facts.filter((fact) => fact.kind === "range"),
  );
  if (ranges === undefined) return undefined;
  const words = combineBits([
    ...facts.filter((fact): fact is Bits => fact.kind === "bits"),
    ...ranges.filter(isAlignedBlock).map(blockAsBits),
  ]);
  if (words === undefined) return undefined;

  const terms = new Set<Term>(testWords(table, [...words.values()]));
  const untested = ranges.filter((range) => !isAlignedBlock(range) && !excludes(words, range));
  for (const group of groupBy(untested, ({ subject }) => subject.id).values()) {
    for (const term of testRanges(table, group)) terms.add(term);
  }
  for (const fact of facts) {
    if (fact.kind === "truth") terms.add(fact.subject);
    if (fact.kind === "not-bits" && !differs(words, fact)) {
      terms.add(table.apply("ne", table.apply("and", fact.subject, fact.mask), fact.value));
    }
  }
  for (const term of testOrders(
    table,
    facts.filter((fact) => fact.kind === "order"),
  ))
    terms.add(term);
  return [...terms];
}

type Words = ReadonlyMap<Term, Bits>;

function combineBits(facts: readonly Bits[]): Words | undefined {
  const words = new Map<Term, Bits>();
  for (const fact of facts) {
    const { mask, value } = words.get(fact.subject) ?? { mask: 0n, value: 0n };
    if ((fact.value & ~fact.mask) !== 0n || ((fact.value ^ value) & fact.mask & mask) !== 0n) return undefined;
    if (fact.mask !== 0n) words.set(fact.subject, { ...fact, mask: mask | fact.mask, value: value | fact.value });
  }
  return words;
}

/** Whether the bits that are tested anyway rule this pattern out. */
function differs(words: Words, { subject, mask, value }: Omit<Bits, "kind">): boolean {
  const known = words.get(subject);
  return known !== undefined && ((known.value ^ value) & known.mask & mask) !== 0n;
}

function excludes(words: Words, { subject, low, count }: Range): boolean {
  const mask = allOnes(subject.type);
  return count === mask && differs(words, { subject, mask, value: (low - 1n) & mask });
}

/** One term for each integer type: the differences from the wanted bits, or-ed together, are zero. */
function testWords(table: VerbatimTerms, words: readonly Bits[]): Term[] {
  return [...groupBy(words, ({ subject }) => String(subject.type)).values()].map((group) => {
    const [first] = group;
    if (group.length === 1) return testEqual(table, table.apply("and", first.subject, first.mask), first.value);
    const either = (a: Term, b: Term): Term => table.apply("or", a, b);
    const differences = [...groupBy(group, ({ mask }) => mask).values()].map((alike) => {
      const flipped = alike.map(({ subject, value }) => table.apply("xor", subject, value));
      return table.apply("and", flipped.reduce(either), alike[0].mask);
    });
    return testEqual(table, differences.reduce(either), 0n);
  });
}

function testEqual(table: VerbatimTerms, subject: Term, value: bigint): Term {
  return value === 0n ? table.apply("eqz", subject) : table.apply("eq", subject, value);
}

function intersectRanges(table: VerbatimTerms, facts: readonly Range[]): Range[] | undefined {
  const result: Range[] = [];
  for (const group of groupBy(facts, ({ subject }) => table.split(subject).stem.id).values()) {
    const { subject } = group[0];
    const modulus = allOnes(subject.type) + 1n;
    let kept: Range[] = [];
    for (const fact of group) {
      const low = (fact.low - table.split(fact.subject).offset + table.split(subject).offset) & (modulus - 1n);
      let range: Range = { ...fact, subject, low };
      kept = kept.filter((other) => {
        const both = intersect(other, range, modulus);
        range = both ?? range;
        return both === undefined;
      });
      if (range.count === 0n) return undefined;
      if (range.count < modulus) kept.push(range);
    }
    result.push(...kept);
  }
  return result;
}

/** Undefined if what they share is in two pieces. */
function intersect(a: Range, b: Range, modulus: bigint): Range | undefined {
  const least = (x: bigint, y: bigint): bigint => (x < y ? x : y);
  const start = (b.low - a.low) & (modulus - 1n);
  const inside = least(a.count - start, b.count);
  const wrapped = least(a.count, start + b.count - modulus);
  if (inside > 0n) return wrapped > 0n ? undefined : { ...b, count: inside };
  return { ...a, count: wrapped > 0n ? wrapped : 0n };
}

function isAlignedBlock({ low, count }: Range): boolean {
  return (count & (count - 1n)) === 0n && low % count === 0n;
}

function blockAsBits({ subject, low, count }: Range): Bits {
  return bitsFact(subject, allOnes(subject.type) ^ (count - 1n), low);
}

const MIN_SET = 4;

/** Ranges of one subject. Several that each leave out one value, all close together, become a look-up in a mask. */
function testRanges(table: VerbatimTerms, ranges: readonly Range[]): Term[] {
  const { subject } = ranges[0];
  const largest = allOnes(subject.type);
  const leftOut = ({ low }: Range): bigint => BigInt.asIntN(32, low - 1n);
  const holes = ranges.filter(({ count }) => count === largest).sort((a, b) => (leftOut(a) < leftOut(b) ? -1 : 1));
  const near = holes.filter((hole) => leftOut(hole) - leftOut(holes[0]) < 64n);
  if (near.length < MIN_SET || subject.type !== "i32") return ranges.map((range) => testRange(table, range));
  const first = near.every((hole) => leftOut(hole) >> 6n === 0n) ? 0n : leftOut(near[0]);
  const set = near.reduce((bits, hole) => bits | (1n << (leftOut(hole) - first)), 0n);
  const index = table.apply("sub", subject, first & largest);
  const shift = table.make(operators["i64.extend_i32_u"], "i64", [index]);
  const bit = table.make(operators["i32.wrap_i64"], "i32", [table.apply("shr_u", table.constant("i64", set), shift)]);
  const isInSet = table.apply("and", bit, table.apply("lt_u", index, 64n));
  const others = ranges.filter((range) => !near.includes(range));
  return [table.apply("eqz", isInSet), ...others.map((range) => testRange(table, range))];
}

function testRange(table: VerbatimTerms, { subject, low, count }: Range): Term {
  const modulus = allOnes(subject.type) + 1n;
  const end = (low + count) % modulus;
  if (count === modulus - 1n) return table.apply("ne", subject, end);
  if (end === 0n) return table.apply("ge_u", subject, low);
  if (end === modulus / 2n) return table.apply("ge_s", subject, low);
  if (low === modulus / 2n) return table.apply("lt_s", subject, end);
  return table.apply("lt_u", table.apply("sub", subject, low), count);
}

/** One side of a comparison, which lies between `base` and `base + spread`. */
interface Side {
  readonly fact: Order;
  readonly base: Term;
  readonly spread: bigint;
}

/** Compilers write `i + 1` as `i | 1` when `i` is even. In any case it lies between the two. */
function leftSide(fact: Order): Side {
  const [base, spread] = withConstant(fact.left, "or") ?? [fact.left, 0n];
  return spread <= 0xffn && base.type === "i32" ? { fact, base, spread } : { fact, base: fact.left, spread: 0n };
}

function testOrders(table: VerbatimTerms, facts: readonly Order[]): Term[] {
  const family = ({ base, fact }: Side, other: Term): string => `${table.split(base).stem.id} ${fact.sign}${other.id}`;
  const byLeft = [...groupBy(facts.map(leftSide), (side) => family(side, side.fact.right)).values()];
  const alone = byLeft.filter((group) => group.length === 1).flat();
  const rightSides = alone.map(({ fact }): Side => ({ fact, base: fact.right, spread: 0n }));
  const byRight = [...groupBy(rightSides, (side) => family(side, side.fact.left)).values()];
  return [
    ...byLeft.filter((group) => group.length > 1).flatMap((group) => testSpan(table, group, "left")),
    ...byRight.flatMap((group) => testSpan(table, group, "right")),
  ];
}

const MAX_SPAN = 1n << 24n;

/** Tests comparisons of one bound with sums that differ by constants: the closest call holds, and no sum wraps. */
function testSpan(table: VerbatimTerms, group: readonly Side[], varied: "left" | "right"): Term[] {
  const { sign } = group[0].fact;
  const { type } = group[0].base;
  const test = ({ fact }: Side): Term => table.apply(`${fact.isStrict ? "lt" : "le"}_${sign}`, fact.left, fact.right);
  // Offsets count towards the bound.
  const origin = table.split(group[0].base).offset;
  const sides = group.map(({ fact, base, spread }) => {
    const distance = table.split(base).offset - origin;
    const offset = BigInt.asIntN(widthOf(type), varied === "left" ? distance : -distance);
    return { fact, base, spread, offset, reach: offset + spread + (fact.isStrict ? 1n : 0n) };
  });
  const first = sides.reduce((a, b) => (b.offset < a.offset ? b : a));
  const last = sides.reduce((a, b) => (b.offset > a.offset ? b : a));
  const closest = sides.reduce((a, b) => (b.reach > a.reach ? b : a));
  const span = closest.reach - first.offset;
  if (first.offset === last.offset && sides.every(({ spread }) => spread === 0n)) return [test(closest)];
  if (span > MAX_SPAN) return group.map(test);
  if (type === "i64") {
    const [low, high] = varied === "left" ? [first, last] : [last, first];
    return [test(closest), table.apply(`le_${sign}`, low.base, high.base)];
  }
  const widen = (narrow: Term): Term => table.make(operators[`i64.extend_i32_${sign}`], "i64", [narrow]);
  const [left, right] = varied === "left" ? [first.base, first.fact.right] : [first.fact.left, first.base];
  return [table.apply("le_s", table.apply("add", widen(left), span), widen(right))];
}
