import { EngineError } from "../errors.js";

// Engines judge Reknit's decoder, so they must not lean on it. This reader sees only modules that an engine accepted.

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    if (this.isDone) throw unknownExtension();
    return this.bytes[this.at++];
  }

  take(byte: number): boolean {
    const matches = this.bytes[this.at] === byte;
    if (matches) this.at++;
    return matches;
  }

  bigIndex(): bigint {
    for (let value = 0n, shift = 0n; ; shift += 7n) {
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  index(): number {
    return this.bytes[this.at] < 0x80 ? this.byte() : Number(this.bigIndex());
  }

  skipIntegers(count: number): void {
    for (let left = count; left > 0; ) if (this.byte() < 0x80) left--;
  }

  /** Skips a value type or a block type. */
  skipType(): void {
    if (!this.take(0x63)) this.take(0x64);
    this.skipIntegers(1);
  }

  sized(): Uint8Array {
    const length = this.index();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  name(): string {
    return utf8.decode(this.sized());
  }

  vector<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.index() }, item);
  }
}

export function unknownExtension(): EngineError {
  return new EngineError("compile", "the module uses an unknown extension");
}

export interface Section {
  readonly id: number;
  readonly content: Uint8Array;
}

export function readSections(module: Uint8Array): Section[] {
  const sections: Section[] = [];
  for (const reader = new Reader(module, 8); !reader.isDone; ) {
    sections.push({ id: reader.byte(), content: reader.sized() });
  }
  return sections;
}
