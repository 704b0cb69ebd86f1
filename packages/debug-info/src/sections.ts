// A binary as a list of sections, which is all that is needed to exchange its debug sections.
import { InputError, sameBytes } from "@reknit/ir-core";
import { decodeText, encodeText, Reader, Writer } from "./bytes.js";

const HEADER = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00);
export const CODE = 10;

export interface Section {
  readonly id: number;
  /** Empty for a standard section. */
  readonly name: string;
  /** What follows the size and the name. */
  readonly bytes: Uint8Array;
  /** All of it, from the id on. */
  readonly whole: Uint8Array;
}

export function readSections(file: Uint8Array): Section[] {
  if (!sameBytes(file.subarray(0, HEADER.length), HEADER)) throw new InputError("it is not a WebAssembly module");
  const reader = new Reader("the file", file, HEADER.length);
  const sections: Section[] = [];
  while (!reader.atEnd) {
    const start = reader.position;
    const id = reader.byte();
    const part = reader.part(reader.unsigned());
    const name = id === 0 ? decodeText(part.take(part.unsigned())) : "";
    sections.push({ id, name, bytes: file.subarray(part.position, part.end), whole: file.subarray(start, part.end) });
  }
  return sections;
}

export function customSection(name: string, bytes: Uint8Array): Section {
  const [writer, label] = [new Writer(), blobOf(encodeText(name))];
  writer.byte(0);
  writer.unsigned(label.length + bytes.length);
  writer.bytes(label);
  writer.bytes(bytes);
  return { id: 0, name, bytes, whole: writer.finish() };
}

export function writeSections(sections: readonly Section[]): Uint8Array {
  const file = new Uint8Array(sizeOf(sections) + HEADER.length);
  let position = 0;
  for (const part of [HEADER, ...sections.map(({ whole }) => whole)]) {
    file.set(part, position);
    position += part.length;
  }
  return file;
}

export function sizeOf(sections: readonly Section[]): number {
  return sections.reduce((sum, { whole }) => sum + whole.length, 0);
}

/** Where the contents of the code section start in the file. */
export function codeOffsetIn(sections: readonly Section[]): number {
  const index = sections.findIndex(({ id }) => id === CODE);
  return index < 0 ? 0 : HEADER.length + sizeOf(sections.slice(0, index + 1)) - sections[index].bytes.length;
}

/** A URL and a build id are both bytes after their count. */
export function blobOf(bytes: Uint8Array): Uint8Array {
  const writer = new Writer();
  writer.blob(bytes);
  return writer.finish();
}

export function readBlob({ name, bytes }: Pick<Section, "name" | "bytes">): Uint8Array {
  const reader = new Reader(name, bytes);
  return reader.take(reader.unsigned());
}
