class Malformed extends Error {}

/** Reads the custom sections that the module writer must update. Get one from `tryReading`. */
export class ByteReader {
  #position = 0;

  constructor(private readonly source: Uint8Array) {}

  get atEnd(): boolean {
    return this.#position === this.source.length;
  }

  byte(): number {
    if (this.atEnd) throw new Malformed();
    return this.source[this.#position++];
  }

  u32(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.byte();
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80 && value <= 0xffff_ffff) return value;
    }
    throw new Malformed();
  }

  /** Bytes, after their count. */
  blob(): Uint8Array {
    const length = this.u32();
    if (length > this.source.length - this.#position) throw new Malformed();
    this.#position += length;
    return this.source.subarray(this.#position - length, this.#position);
  }

  /** Items, after their count. */
  vector<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.u32(); left > 0; left--) items.push(read());
    return items;
  }

  /** The bytes that `read` goes over. */
  span(read: () => void): Uint8Array {
    const start = this.#position;
    read();
    return this.source.subarray(start, this.#position);
  }
}

/** What `read` makes of all these bytes; undefined if they are malformed, as a valid module's custom sections may be. */
export function tryReading<Result>(bytes: Uint8Array, read: (reader: ByteReader) => Result): Result | undefined {
  const reader = new ByteReader(bytes);
  try {
    const result = read(reader);
    return reader.atEnd ? result : undefined;
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}
