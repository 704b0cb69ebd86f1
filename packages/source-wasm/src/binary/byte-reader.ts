import { InputError } from "@reknit/ir-core";
import { checkLimit, type Limit } from "../limits.js";
import { type Field, proposalOfCode } from "../proposals.js";

// Browsers and Node both have it, but the language's own library does not.
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function hex(byte: number): string {
  return `0x${byte.toString(16).padStart(2, "0")}`;
}

/** Reads the format's numbers, names and vectors from a range of the input. Positions count from the file's start. */
export class ByteReader {
  /** If set, collects the indices that are read as function types and heap types. */
  namedTypes: Set<number> | undefined;

  constructor(
    readonly bytes: Uint8Array,
    public position: number,
    public end: number,
    /** What the range holds, for messages. */
    public subject: string,
  ) {}

  get remaining(): number {
    return this.end - this.position;
  }

  fail(reason: string, offset: number = this.position): never {
    throw new InputError(reason, { offset });
  }

  /** Fails if `code` belongs to a proposal. Ask before calling a code malformed. */
  refuseProposal(field: Field, code: number, offset: number, sign = `${field} ${hex(code)}`): void {
    const reason = proposalOfCode(field, code, sign);
    if (reason !== undefined) this.fail(reason, offset);
  }

  expectEnd(): void {
    if (this.remaining > 0) this.fail(`${this.remaining} bytes are left over in ${this.subject}`);
  }

  peek(): number {
    if (this.position >= this.end) this.failAtEnd();
    return this.bytes[this.position];
  }

  byte(): number {
    if (this.position >= this.end) this.failAtEnd();
    return this.bytes[this.position++];
  }

  /** Consumes the next byte if it is this one. */
  accept(byte: number): boolean {
    const found = this.peek() === byte;
    if (found) this.position++;
    return found;
  }

  /** A byte that may be at most `max`. `field` is given if proposals allow more. */
  flags(what: string, max: number, field?: Field): number {
    const byte = this.byte();
    if (byte <= max) return byte;
    if (field !== undefined) this.refuseProposal(field, byte, this.position - 1);
    return this.fail(`malformed ${what} ${hex(byte)}`, this.position - 1);
  }

  u32(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : this.longInteger(32, false);
  }

  /** A signed integer, which is rounded if it needs more than 53 bits. */
  signed(bits: 32 | 33 | 64): number {
    const byte = this.byte();
    return byte < 0x80 ? (byte << 25) >> 25 : this.longInteger(bits, true);
  }

  /** Rounded if it needs more than 53 bits. */
  roughU64(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : this.longInteger(64, false);
  }

  u64(): bigint {
    const start = this.position;
    this.roughU64();
    return this.exactIntegerAt(start, false);
  }

  /** The exact value of an integer that has been read, and so is known to be well formed. */
  exactIntegerAt(start: number, signed: boolean): bigint {
    let value = 0n;
    for (let at = start; ; at++) {
      value |= BigInt(this.bytes[at] & 0x7f) << BigInt(7 * (at - start));
      if (this.bytes[at] < 0x80) return signed ? BigInt.asIntN(7 * (at - start + 1), value) : value;
    }
  }

  /** A view of the next bytes. */
  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length > this.remaining) {
      this.fail(`unexpected end of ${this.subject}: ${length} bytes are needed but ${this.remaining} remain`);
    }
    this.position += length;
    return this.position - length;
  }

  /** A reader of its own for what follows a size in bytes. */
  sized(subject: string): ByteReader {
    const start = this.position;
    const size = this.u32();
    if (size > this.remaining) {
      this.fail(
        `${subject} is cut short: it declares ${size} bytes but ${this.subject} has ${this.remaining} left`,
        start,
      );
    }
    return new ByteReader(this.bytes, this.skip(size), this.position, subject);
  }

  name(): string {
    const start = this.position;
    const bytes = this.take(this.u32());
    try {
      return utf8.decode(bytes);
    } catch {
      return this.fail("malformed UTF-8 in a name", start);
    }
  }

  /** The length of a vector. With `already` others, it must be within `limit`. */
  count(limit?: Limit, already = 0): number {
    const start = this.position;
    const count = this.u32();
    if (limit !== undefined) checkLimit(limit, already + count, start);
    if (count > this.remaining) {
      this.fail(`unexpected end of ${this.subject}: ${count} entries cannot fit in ${this.remaining} bytes`, start);
    }
    return count;
  }

  vector<Item>(readItem: (index: number) => Item, limit?: Limit, already = 0): Item[] {
    const items: Item[] = [];
    for (let left = this.count(limit, already); left > 0; left--) items.push(readItem(items.length));
    return items;
  }

  /** An index, and what it names in `list`. */
  itemOf<Item>(list: readonly Item[], what: string): Item {
    const start = this.position;
    const index = this.u32();
    return index < list.length ? list[index] : this.fail(`unknown ${what} ${index}`, start);
  }

  private failAtEnd(): never {
    return this.fail(`unexpected end of ${this.subject}`);
  }

  /** A LEB128 integer whose first byte, which was not its last, has just been read. */
  private longInteger(bits: number, signed: boolean): number {
    const start = this.position - 1;
    let small = this.bytes[start] & 0x7f;
    for (let shift = 7; shift < 28; shift += 7) {
      const byte = this.byte();
      small |= (byte & 0x7f) << shift;
      if (byte < 0x80) return signed ? (small << (25 - shift)) >> (25 - shift) : small;
    }
    let shift = 28;
    let byte = this.byte();
    for (; byte >= 0x80; shift += 7, byte = this.byte()) {
      if (shift + 7 >= bits) this.fail("integer representation too long", start);
    }
    const top = signed ? (byte << 25) >> 25 : byte;
    const excess = bits - shift >= 7 ? 0 : top >> (bits - shift - (signed ? 1 : 0));
    if (excess !== 0 && excess !== -1) this.fail("integer too large", start);
    // From the top down, so that a small negative number with padding stays exact.
    let value = top;
    for (let at = this.position - 2; at >= start; at--) value = value * 128 + (this.bytes[at] & 0x7f);
    return value;
  }
}
