// Binary decision diagrams, and machine words made of them. They decide questions about trip counts exactly, wrapping
// and signs included. With the bits of all words interleaved, sums, masks and comparisons stay small.
import type { SearchBudget } from "./budget.js";

/** A Boolean function. Equal functions are equal numbers. */
export type Bit = number;
/** The lowest bit is first. */
export type Word = readonly Bit[];

export const FALSE: Bit = 0;
export const TRUE: Bit = 1;
export const MAX_WORDS = 12;

const MAX_NODES = 1 << 17;
const CACHE_SIZE = 1 << 12;
const BOTTOM = 64 * MAX_WORDS;

/** The question is too hard for decision diagrams of a sensible size. */
export class TooHard extends Error {}

const mix = (a: number, b: number, c: number): number =>
  (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35)) >>> 11;

export class Diagrams {
  readonly #levels = [BOTTOM, BOTTOM];
  readonly #lows = [FALSE, TRUE];
  readonly #highs = [FALSE, TRUE];
  #unique = new Int32Array(1 << 12);
  readonly #cache = new Int32Array(CACHE_SIZE * 4);
  #steps = 0;

  constructor(private readonly budget: SearchBudget) {}

  /** The unknown with this number, which is below `MAX_WORDS`. */
  unknown(number: number, width: number): Word {
    return Array.from({ length: width }, (_, bit) => this.#node((63 - bit) * MAX_WORDS + number, FALSE, TRUE));
  }

  /** `f ? g : h`. It recurses once for each bit of an unknown. */
  choose(f: Bit, g: Bit, h: Bit): Bit {
    if (f === TRUE || g === h) return g;
    if (f === FALSE) return h;
    if (g === TRUE && h === FALSE) return f;
    const cache = this.#cache;
    const slot = (mix(f, g, h) & (CACHE_SIZE - 1)) * 4;
    if (cache[slot] === f && cache[slot + 1] === g && cache[slot + 2] === h) return cache[slot + 3];
    if (++this.#steps % 1024 === 0) this.budget.spend(32);
    if (this.#steps > 16 * MAX_NODES) throw new TooHard();
    const levels = this.#levels;
    const level = Math.min(levels[f], levels[g], levels[h]);
    const [atF, atG, atH] = [levels[f] === level, levels[g] === level, levels[h] === level];
    const [lows, highs] = [this.#lows, this.#highs];
    const low = this.choose(atF ? lows[f] : f, atG ? lows[g] : g, atH ? lows[h] : h);
    const high = this.choose(atF ? highs[f] : f, atG ? highs[g] : g, atH ? highs[h] : h);
    const result = this.#node(level, low, high);
    cache[slot] = f;
    cache[slot + 1] = g;
    cache[slot + 2] = h;
    cache[slot + 3] = result;
    return result;
  }

  not(a: Bit): Bit {
    return this.choose(a, FALSE, TRUE);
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

  add(a: Word, b: Word, carryIn: Bit = FALSE): Word {
    let carry = carryIn;
    return a.map((bit, position) => {
      const differ = this.xor(bit, b[position]);
      const sum = this.xor(differ, carry);
      carry = this.choose(differ, carry, bit);
      return sum;
    });
  }

  subtract(a: Word, b: Word): Word {
    const inverse = b.map((bit) => this.not(bit));
    return this.add(a, inverse, TRUE);
  }

  /** `total + scale * word`. */
  addScaled(total: Word, word: Word, scale: bigint): Word {
    let result = total;
    let shifted = word;
    for (let left = scale < 0n ? -scale : scale; left > 0n; left >>= 1n) {
      if (left & 1n) result = scale < 0n ? this.subtract(result, shifted) : this.add(result, shifted);
      shifted = [FALSE, ...shifted.slice(0, -1)];
    }
    return result;
  }

  /** Unsigned long division by a positive constant. */
  divide(word: Word, divisor: bigint): { quotient: Word; remainder: Word } {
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

  select(condition: Bit, a: Word, b: Word): Word {
    return a.map((bit, position) => this.choose(condition, bit, b[position]));
  }

  equal(a: Word, b: Word): Bit {
    return a.reduce((same, bit, position) => this.choose(this.xor(bit, b[position]), FALSE, same), TRUE);
  }

  isNonzero(word: Word): Bit {
    return word.reduce((any, bit) => this.or(bit, any), FALSE);
  }

  less(a: Word, b: Word, signed: boolean): Bit {
    return a.reduce((below, bit, position) => {
      const decides = signed && position === a.length - 1 ? bit : b[position];
      return this.choose(this.xor(bit, b[position]), decides, below);
    }, FALSE);
  }

  /** Picks one case in which `condition`, which is not `FALSE`, holds, and gives a way to read words in that case. */
  example(condition: Bit): (word: Word) => bigint {
    const ones = new Set<number>();
    for (let node = condition; node > TRUE; ) {
      const isOne = this.#lows[node] === FALSE;
      if (isOne) ones.add(this.#levels[node]);
      node = isOne ? this.#highs[node] : this.#lows[node];
    }
    const read = (bit: Bit): bigint => {
      let node = bit;
      while (node > TRUE) node = ones.has(this.#levels[node]) ? this.#highs[node] : this.#lows[node];
      return BigInt(node);
    };
    return (word) => word.reduceRight((value, bit) => value * 2n + read(bit), 0n);
  }

  #node(level: number, low: Bit, high: Bit): Bit {
    if (low === high) return low;
    const slot = this.#slot(level, low, high);
    if (this.#unique[slot] !== 0) return this.#unique[slot];
    const node = this.#levels.length;
    if (node >= MAX_NODES) throw new TooHard();
    this.#levels.push(level);
    this.#lows.push(low);
    this.#highs.push(high);
    this.#unique[slot] = node;
    if (node * 2 > this.#unique.length) {
      this.#unique = new Int32Array(this.#unique.length * 4);
      for (let old = 2; old <= node; old++) {
        this.#unique[this.#slot(this.#levels[old], this.#lows[old], this.#highs[old])] = old;
      }
    }
    return node;
  }

  #slot(level: number, low: Bit, high: Bit): number {
    const mask = this.#unique.length - 1;
    for (let slot = mix(level, low, high) & mask; ; slot = (slot + 1) & mask) {
      const node = this.#unique[slot];
      if (node === 0 || (this.#levels[node] === level && this.#lows[node] === low && this.#highs[node] === high)) {
        return slot;
      }
    }
  }
}

export function literal(value: bigint, width: number): Word {
  return Array.from({ length: width }, (_, bit) => Number((value >> BigInt(bit)) & 1n));
}

export function resize(word: Word, width: number, fill: Bit = FALSE): Word {
  return Array.from({ length: width }, (_, bit) => word[bit] ?? fill);
}
