// Browsers and Node both have it, but the language's own library does not declare it.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The bytes that `write` writes. */
export function encode(write: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter(64);
  write(writer);
  return writer.finish();
}

/** The bytes that an unsigned LEB128 number takes. */
export function unsignedLength(value: number): number {
  let length = 1;
  for (let rest = value >>> 7; rest !== 0; rest >>>= 7) length++;
  return length;
}

/** A growable buffer that writes the binary format's primitives, each in its shortest form. */
export class ByteWriter {
  #buffer: Uint8Array;
  #length = 0;

  constructor(capacity = 256) {
    this.#buffer = new Uint8Array(capacity);
  }

  /** The bytes written so far, and so the position of the next. */
  get length(): number {
    return this.#length;
  }

  byte(value: number): void {
    if (this.#length === this.#buffer.length) this.#reserve(1);
    this.#buffer[this.#length++] = value;
  }

  bytes(values: ArrayLike<number>): void {
    this.#reserve(values.length);
    this.#buffer.set(values, this.#length);
    this.#length += values.length;
  }

  u32(value: number): void {
    if (value >= 0 && value < 0x80) this.byte(value);
    else {
      this.#reserve(5);
      this.#length = this.#putUnsigned(this.#length, value);
    }
  }

  s32(value: number): void {
    for (let rest = value | 0; ; rest >>= 7) {
      const isLast = rest >= -64 && rest < 64;
      this.byte((rest & 0x7f) | (isLast ? 0 : 0x80));
      if (isLast) return;
    }
  }

  u64(value: bigint): void {
    let rest = value;
    for (; rest > 0xffff_ffffn; rest >>= 7n) this.byte(Number(rest & 0x7fn) | 0x80);
    this.u32(Number(rest));
  }

  s64(value: bigint): void {
    let rest = value;
    for (; rest > 0x7fff_ffffn || rest < -0x8000_0000n; rest >>= 7n) this.byte(Number(rest & 0x7fn) | 0x80);
    this.s32(Number(rest));
  }

  /** Four bytes, the lowest first. */
  fixed32(bits: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(bits >>> shift);
  }

  /** A multiple of four bytes, the lowest first. */
  fixed(bits: bigint, byteCount: number): void {
    for (let at = 0; at < byteCount; at += 4) this.fixed32(Number((bits >> BigInt(at * 8)) & 0xffff_ffffn));
  }

  /** Bytes, after their count. */
  blob(values: Uint8Array): void {
    this.u32(values.length);
    this.bytes(values);
  }

  name(text: string): void {
    this.blob(utf8(text));
  }

  /** Items, after their count. */
  vector<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.u32(items.length);
    for (const item of items) write(item);
  }

  /** Whatever `write` writes, after its size. */
  sized(write: () => void): void {
    const start = this.#length;
    write();
    const size = this.#length - start;
    const room = unsignedLength(size);
    this.#reserve(room);
    this.#buffer.copyWithin(start + room, start, this.#length);
    this.#putUnsigned(start, size);
    this.#length += room;
  }

  /** Forgets everything from this position on. */
  truncate(length: number): void {
    this.#length = length;
  }

  /** A copy of what was written. */
  finish(): Uint8Array {
    return this.#buffer.slice(0, this.#length);
  }

  #putUnsigned(position: number, value: number): number {
    let at = position;
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.#buffer[at++] = (rest & 0x7f) | 0x80;
    this.#buffer[at] = rest;
    return at + 1;
  }

  #reserve(count: number): void {
    const needed = this.#length + count;
    if (needed <= this.#buffer.length) return;
    const grown = new Uint8Array(Math.max(needed, this.#buffer.length * 2));
    grown.set(this.#buffer.subarray(0, this.#length));
    this.#buffer = grown;
  }
}
