// Binary decision diagrams, and machine words made of them. They decide questions about trip counts exactly, wrapping
// and signs included. With the bits of all words interleaved, sums, masks and comparisons stay small.
import type { SearchBudget } from "../budget.js";

/** A Boolean function: twice a node's number, plus one if it is negated. Equal functions are equal numbers. */
export type Bit = number;
/** The lowest bit is first. */
export type BitVector = readonly Bit[];

export const FALSE: Bit = 0;
export const TRUE: Bit = 1;
export const MAX_WORDS = 12;

const FIRST_CAPACITY = 1 << 11;
const BOTTOM = 64 * MAX_WORDS;

/** The question is too hard for decision diagrams of a sensible size. */
export class TooHard extends Error {}

const mix = (a: number, b: number, c: number): number =>
  (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35)) >>> 11;

export class Diagrams {
  /** For each node: its level, its low and high function, and the next node of its bucket. No low one is negated. */
  #nodes = new Int32Array(FIRST_CAPACITY * 4).fill(BOTTOM, 0, 1);
  #count = 1;
  #buckets = new Int32Array(FIRST_CAPACITY);
  /** Recent questions to `choose`, each with its answer. */
  #cache = new Int32Array(FIRST_CAPACITY * 4);
  #steps = 0;
  #maxSteps = Infinity;

  constructor(private readonly budget: SearchBudget) {}

  /** From now on, work past this many steps is `TooHard`. */
  allow(steps: number): void {
    this.#maxSteps = this.#steps + steps;
  }

  /** The unknown with this number, which is below `MAX_WORDS`. */
  unknown(number: number, width: number): BitVector {
    return Array.from({ length: width }, (_, bit) => this.#node((63 - bit) * MAX_WORDS + number, FALSE, TRUE));
  }

  /** `f ? g : h`. It recurses once for each bit of an unknown. */
  choose(f: Bit, g: Bit, h: Bit): Bit {
    if (f <= TRUE) return f === TRUE ? g : h;
    // Each question has one spelling, so that the cache knows it again: neither `f` nor the last is negated.
    const ifSet = g >> 1 === f >> 1 ? g ^ f ^ 1 : g;
    const ifClear = h >> 1 === f >> 1 ? h ^ f : h;
    if (ifSet === ifClear) return ifSet;
    if ((ifSet | ifClear) === TRUE) return f ^ ifClear;
    const first = f & 1 ? ifClear : ifSet;
    const last = f & 1 ? ifSet : ifClear;
    const negation = last & 1;
    return this.#split(f & ~1, first ^ negation, last ^ negation) ^ negation;
  }

  #split(f: Bit, g: Bit, h: Bit): Bit {
    const hash = mix(f, g, h) * 4;
    let cache = this.#cache;
    let slot = hash & (cache.length - 1);
    if (cache[slot] === f && cache[slot + 1] === g && cache[slot + 2] === h) return cache[slot + 3];
    if (++this.#steps % 1024 === 0) this.budget.spend(64);
    if (this.#steps > this.#maxSteps) throw new TooHard();
    const nodes = this.#nodes;
    const atF = f * 2;
    const atG = (g >> 1) * 4;
    const atH = h * 2;
    const level = Math.min(nodes[atF], nodes[atG], nodes[atH]);
    const splitsF = nodes[atF] === level;
    const splitsG = nodes[atG] === level;
    const splitsH = nodes[atH] === level;
    const low = this.choose(
      splitsF ? nodes[atF + 1] : f,
      splitsG ? nodes[atG + 1] ^ (g & 1) : g,
      splitsH ? nodes[atH + 1] : h,
    );
    const high = this.choose(
      splitsF ? nodes[atF + 2] : f,
      splitsG ? nodes[atG + 2] ^ (g & 1) : g,
      splitsH ? nodes[atH + 2] : h,
    );
    const result = this.#node(level, low, high);
    cache = this.#cache;
    slot = hash & (cache.length - 1);
    cache[slot] = f;
    cache[slot + 1] = g;
    cache[slot + 2] = h;
    cache[slot + 3] = result;
    return result;
  }

  not(a: Bit): Bit {
    return a ^ 1;
  }

  and(a: Bit, b: Bit): Bit {
    return this.choose(a, b, FALSE);
  }

  or(a: Bit, b: Bit): Bit {
    return this.choose(a, TRUE, b);
  }

  xor(a: Bit, b: Bit): Bit {
    return this.choose(a, this.not(b), b);
  }

  add(a: BitVector, b: BitVector, carryIn: Bit = FALSE): BitVector {
    let carry = carryIn;
    return a.map((bit, position) => {
      const differ = this.xor(bit, b[position]);
      const sum = this.xor(differ, carry);
      carry = this.choose(differ, carry, bit);
      return sum;
    });
  }

  subtract(a: BitVector, b: BitVector): BitVector {
    const inverse = b.map((bit) => this.not(bit));
    return this.add(a, inverse, TRUE);
  }

  /** `total + scale * word`. */
  addScaled(total: BitVector, word: BitVector, scale: bigint): BitVector {
    let result = total;
    let shifted = word;
    for (let left = scale < 0n ? -scale : scale; left > 0n; left >>= 1n) {
      if (left & 1n) result = scale < 0n ? this.subtract(result, shifted) : this.add(result, shifted);
      shifted = [FALSE, ...shifted.slice(0, -1)];
    }
    return result;
  }

  /** Unsigned long division by a positive constant. */
  divide(word: BitVector, divisor: bigint): { quotient: BitVector; remainder: BitVector } {
    const width = divisor.toString(2).length + 1;
    const subtrahend = literal(divisor, width);
    const quotient: Bit[] = [];
    let remainder = literal(0n, width);
    for (let position = word.length - 1; position >= 0; position--) {
      const widened = [word[position], ...remainder.slice(0, -1)];
      const isShort = this.less(widened, subtrahend, false);
      quotient[position] = this.not(isShort);
      remainder = this.select(isShort, widened, this.subtract(widened, subtrahend));
    }
    return { quotient, remainder: resize(remainder, word.length) };
  }

  select(condition: Bit, a: BitVector, b: BitVector): BitVector {
    return a.map((bit, position) => this.choose(condition, bit, b[position]));
  }

  equal(a: BitVector, b: BitVector): Bit {
    return a.reduce((same, bit, position) => this.choose(this.xor(bit, b[position]), FALSE, same), TRUE);
  }

  isNonzero(word: BitVector): Bit {
    return word.reduce((any, bit) => this.or(bit, any), FALSE);
  }

  less(a: BitVector, b: BitVector, signed: boolean): Bit {
    return a.reduce((below, bit, position) => {
      const decides = signed && position === a.length - 1 ? bit : b[position];
      return this.choose(this.xor(bit, b[position]), decides, below);
    }, FALSE);
  }

  /** Picks one case in which `condition`, which is not `FALSE`, holds, and gives a way to read words in that case. */
  example(condition: Bit): (word: BitVector) => bigint {
    const levelOf = (bit: Bit): number => this.#nodes[(bit >> 1) * 4];
    const branch = (bit: Bit, isOne: boolean): Bit => this.#nodes[(bit >> 1) * 4 + (isOne ? 2 : 1)] ^ (bit & 1);
    const ones = new Set<number>();
    for (let rest = condition; rest > TRUE; ) {
      const isOne = branch(rest, false) === FALSE;
      if (isOne) ones.add(levelOf(rest));
      rest = branch(rest, isOne);
    }
    const read = (bit: Bit): bigint => {
      let rest = bit;
      while (rest > TRUE) rest = branch(rest, ones.has(levelOf(rest)));
      return BigInt(rest);
    };
    return (word) => word.reduceRight((value, bit) => value * 2n + read(bit), 0n);
  }

  #node(level: number, low: Bit, high: Bit): Bit {
    if (low === high) return low;
    if (low & 1) return this.#node(level, low ^ 1, high ^ 1) ^ 1;
    if (this.#count === this.#buckets.length) this.#grow();
    const nodes = this.#nodes;
    const bucket = mix(level, low, high) & (this.#buckets.length - 1);
    for (let at = this.#buckets[bucket]; at !== 0; at = nodes[at + 3]) {
      if (nodes[at] === level && nodes[at + 1] === low && nodes[at + 2] === high) return at >> 1;
    }
    const at = this.#count++ * 4;
    nodes[at] = level;
    nodes[at + 1] = low;
    nodes[at + 2] = high;
    nodes[at + 3] = this.#buckets[bucket];
    this.#buckets[bucket] = at;
    return at >> 1;
  }

  #grow(): void {
    const capacity = this.#count * 4;
    const nodes = new Int32Array(capacity * 4);
    const buckets = new Int32Array(capacity);
    nodes.set(this.#nodes);
    for (let at = 4; at < this.#count * 4; at += 4) {
      const bucket = mix(nodes[at], nodes[at + 1], nodes[at + 2]) & (capacity - 1);
      nodes[at + 3] = buckets[bucket];
      buckets[bucket] = at;
    }
    this.#nodes = nodes;
    this.#buckets = buckets;
    this.#cache = new Int32Array(capacity * 4);
  }
}

export function literal(value: bigint, width: number): BitVector {
  const digits = BigInt.asUintN(width, value).toString(2);
  return resize([], width).map((_, bit) => Number(digits[digits.length - 1 - bit] === "1"));
}

export function resize(word: BitVector, width: number, fill: Bit = FALSE): BitVector {
  const resized = word.slice(0, width);
  while (resized.length < width) resized.push(fill);
  return resized;
}
