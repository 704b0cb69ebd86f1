// DWARF's primitives: little-endian numbers of a given size, LEB128 of any length, and strings that end in a zero.
// A string here holds a byte in each character, so that a file name in any encoding is written back as it was.
import { InputError } from "@reknit/ir-core";

// Browsers and Node both have these, but the language's own library does not declare them.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export const hex = (value: number): string => `0x${value.toString(16)}`;
export const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
export const byteString = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
export const bytesOf = (string: string): Uint8Array => Uint8Array.from(string, (char) => char.charCodeAt(0));

export class Reader {
  constructor(
    /** For messages. */
    readonly section: string,
    readonly bytes: Uint8Array,
    public position = 0,
    readonly end = bytes.length,
  ) {}

  get atEnd(): boolean {
    return this.position >= this.end;
  }

  fail(reason: string, position = this.position): never {
    throw new InputError(`${reason}, at offset ${hex(position)} of ${this.section}`);
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (this.position + length > this.end) this.fail("the data is cut short");
    this.position += length;
    return this.position - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  /** A reader of its own for the next bytes. */
  part(length: number): Reader {
    return new Reader(this.section, this.bytes, this.skip(length), this.position);
  }

  /** What follows the length with which a unit or a table starts. */
  contribution(): Reader {
    const length = this.fixed(4);
    if (length === 0xffff_ffff) this.fail("64-bit DWARF is not supported", this.position - 4);
    return this.part(length);
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  /** Rounded past 53 bits, as only the address of dead code is. */
  fixed(size: number): number {
    const start = this.skip(size);
    let value = 0;
    for (let at = start + size - 1; at >= start; at--) value = value * 256 + this.bytes[at];
    return value;
  }

  unsigned(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 140; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    return this.fail("a number is too long");
  }

  signed(): number {
    const start = this.position;
    let value = this.unsigned();
    if ((this.bytes[this.position - 1] & 0x40) === 0) return value;
    // From the top down, so that a small number with padding stays exact.
    value = -1;
    for (let at = this.position - 1; at >= start; at--) value = value * 128 + (this.bytes[at] & 0x7f);
    return value;
  }

  skipString(): void {
    while (this.byte() !== 0);
  }

  string(): string {
    const start = this.position;
    this.skipString();
    return byteString(this.bytes.subarray(start, this.position - 1));
  }
}

export class Writer {
  #buffer = new Uint8Array(256);
  length = 0;

  byte(value: number): void {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
  }

  bytes(source: Uint8Array, start = 0, end = source.length): void {
    this.#reserve(end - start);
    if (end - start > 32) this.#buffer.set(source.subarray(start, end), this.length);
    else for (let at = start; at < end; at++) this.#buffer[this.length + at - start] = source[at];
    this.length += end - start;
  }

  /** -1 is all ones. */
  fixed(value: number, size: number): void {
    this.#reserve(size);
    this.setFixed(this.length, value, size);
    this.length += size;
  }

  setFixed(position: number, value: number, size: number): void {
    for (let at = 0, rest = value; at < size; at++, rest = Math.floor(rest / 256)) this.#buffer[position + at] = rest;
  }

  /** A LEB128 number, padded to this size. */
  setPadded(position: number, value: number, size: number): void {
    for (let at = 0, rest = value; at < size; at++, rest >>>= 7) {
      this.#buffer[position + at] = (rest & 0x7f) | (at < size - 1 ? 0x80 : 0);
    }
  }

  unsigned(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest = Math.floor(rest / 128)) this.byte((rest % 128) | 0x80);
    this.byte(rest);
  }

  signed(value: number): void {
    let rest = value;
    for (; rest < -64 || rest > 63; rest = Math.floor(rest / 128)) this.byte(rest | 0x80);
    this.byte(rest & 0x7f);
  }

  string(value: string): void {
    for (let at = 0; at < value.length; at++) this.byte(value.charCodeAt(at));
    this.byte(0);
  }

  /** Bytes, after their count. */
  blob(bytes: Uint8Array): void {
    this.unsigned(bytes.length);
    this.bytes(bytes);
  }

  /** Whatever `write` writes, after its length in four bytes. */
  sized(write: () => void): void {
    this.fixed(0, 4);
    const start = this.length;
    write();
    this.setFixed(start - 4, this.length - start, 4);
  }

  finish(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.#buffer);
    this.#buffer = grown;
  }
}
