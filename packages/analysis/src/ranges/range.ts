// What is known of an integer: its bounds, read as signed and as unsigned, and some of its low 32 bits. Bounds are
// doubles, so that nothing here needs a BigInt. One that a double cannot hold exactly is moved outwards.
import type { Constant } from "@reknit/ir-core";

const EXACT = Number.MAX_SAFE_INTEGER;
const WORD = 2 ** 32;
const HALF = 2 ** 31;

const lower = (bound: number): number => (bound < -EXACT ? -Infinity : Math.min(bound, EXACT));
const upper = (bound: number): number => (bound > EXACT ? Infinity : Math.max(bound, -EXACT));

/** A set of integers of one width. It never changes. An infinite bound stands for the type's own. */
export class Range {
  static readonly i32: Range = new Range(32, -HALF, HALF - 1, 0, WORD - 1, 0, 0);
  static readonly i64: Range = new Range(64, -Infinity, Infinity, 0, Infinity, 0, 0);

  private constructor(
    readonly bits: 32 | 64,
    readonly min: number,
    readonly max: number,
    readonly unsignedMin: number,
    readonly unsignedMax: number,
    /** The bits of the low word that are surely clear, and those that are surely set. */
    readonly zeros: number,
    readonly ones: number,
  ) {}

  /** Just this integer, as nearly as a range can say. */
  static of(constant: Constant & { readonly kind: "i32" | "i64" }): Range {
    const value = Number(constant.value);
    const all = Range[constant.kind];
    if (Number.isSafeInteger(value)) return all.signed(value, value);
    const low = Number(BigInt.asIntN(32, BigInt(constant.value)));
    return all.narrow(value, value, 0, Infinity, ~low, low);
  }

  /** Its only member, if it has just one. */
  get only(): number | undefined {
    return this.min === this.max ? this.min : undefined;
  }

  /** Whether its members are nonzero, if they agree on that. */
  get truth(): boolean | undefined {
    return this.unsignedMin > 0 ? true : this.unsignedMax === 0 ? false : undefined;
  }

  /** Every integer of its width. */
  get all(): Range {
    return this.bits === 32 ? Range.i32 : Range.i64;
  }

  signed(min: number, max: number): Range {
    return this.narrow(min, max, 0, Infinity, 0, 0);
  }

  unsigned(min: number, max: number): Range {
    return this.narrow(-Infinity, Infinity, min, max, 0, 0);
  }

  intersect(other: Range): Range {
    if (this === this.all) return other;
    return this.narrow(other.min, other.max, other.unsignedMin, other.unsignedMax, other.zeros, other.ones);
  }

  union(other: Range): Range {
    if (this === other || this === this.all) return this;
    return this.all.narrow(
      Math.min(this.min, other.min),
      Math.max(this.max, other.max),
      Math.min(this.unsignedMin, other.unsignedMin),
      Math.max(this.unsignedMax, other.unsignedMax),
      this.zeros & other.zeros,
      this.ones & other.ones,
    );
  }

  /** Its members that also have these bounds and bits. If none has, the code cannot run, and nothing is learned. */
  narrow(min: number, max: number, unsignedMin: number, unsignedMax: number, zeros: number, ones: number): Range {
    let low = Math.max(this.min, lower(min));
    let high = Math.min(this.max, upper(max));
    let clear = this.zeros | zeros;
    let set = this.ones | ones;
    let least = Math.max(this.unsignedMin, lower(unsignedMin), set >>> 0);
    let most = Math.min(this.unsignedMax, upper(unsignedMax), low >= 0 ? high : Infinity);
    const isWord = this.bits === 32;
    if (most < WORD) most = Math.min(most, ~clear >>> 0);
    if (low >= 0) least = Math.max(least, low);
    if (high < 0) least = Math.max(least, isWord ? low + WORD : EXACT);
    if (high < 0 && isWord) most = Math.min(most, high + WORD);
    if (low >= 0 || most < (isWord ? HALF : Infinity)) {
      low = Math.max(low, least);
      high = Math.min(high, most);
    } else if (isWord && least >= HALF) {
      low = Math.max(low, least - WORD);
      high = Math.min(high, most - WORD);
    }
    if (most < HALF) clear |= most === 0 ? -1 : -1 << (32 - Math.clz32(most));
    if (low === high) {
      set |= low;
      clear |= ~low;
    }
    if (!(low <= high && least <= most) || (clear & set) !== 0) return this;
    const hasSameBounds =
      low === this.min && high === this.max && least === this.unsignedMin && most === this.unsignedMax;
    if (hasSameBounds && clear === this.zeros && set === this.ones) return this;
    return new Range(this.bits, low, high, least, most, clear, set);
  }
}
