// Finds where instructions end, without knowing what they do.
import { op } from "./codes.js";
import { type Reader, unknownExtension } from "./reader.js";

export interface MemoryArgument {
  readonly memory: number;
  readonly offset: bigint;
}

export function readMemoryArgument(reader: Reader): MemoryArgument {
  const memory = reader.index() & 0x40 ? reader.index() : 0;
  return { memory, offset: reader.bigIndex() };
}

type Skip = (reader: Reader) => void;

const integers =
  (count: number): Skip =>
  (reader) =>
    reader.skipIntegers(count);
const bytes =
  (count: number): Skip =>
  (reader) => {
    reader.at += count;
  };
const [none, one, two] = [0, 1, 2].map(integers);
const type: Skip = (reader) => reader.skipType();
const memory: Skip = (reader) => reader.skipIntegers(reader.index() & 0x40 ? 2 : 1);
const memoryAndLane: Skip = (reader) => {
  memory(reader);
  reader.byte();
};
const labels: Skip = (reader) => reader.skipIntegers(reader.index() + 1);
const types: Skip = (reader) => void reader.vector(() => reader.skipType());
const typeAndCatches: Skip = (reader) => {
  reader.skipType();
  reader.vector(() => reader.skipIntegers(reader.byte() < 2 ? 2 : 1));
};

/** The opcode of an instruction with a prefix byte. */
export function prefixed(prefix: number, code: number): number {
  return (prefix << 16) | code;
}

/** By prefix: each row gives the immediates of the codes up to its own, from where the row before it ends. */
// biome-ignore format: a table
const rows: Readonly<Record<number, readonly (readonly [last: number, skip: Skip | undefined])[]>> = {
  0: [
    [0x01, none], [0x04, type], [0x05, none], [0x06, type], [0x09, one], [0x0b, none], [0x0d, one], [0x0e, labels],
    [0x0f, none], [0x10, one], [0x11, two], [0x12, one], [0x13, two], [0x18, one], [0x1b, none], [0x1c, types],
    [0x1f, typeAndCatches], [0x26, one], [0x3e, memory], [0x42, one], [0x43, bytes(4)], [0x44, bytes(8)], [0xc4, none],
    [0xcf, undefined], [0xd0, one], [0xd1, none], [0xd2, one], [0xd4, none], [0xd6, one],
  ],
  251: [
    [1, one], [5, two], [7, one], [10, two], [14, one], [15, none], [16, one], [19, two], [23, one], [25, integers(4)],
    [30, none],
  ],
  252: [[7, none], [8, two], [9, one], [10, two], [11, one], [12, two], [13, one], [14, two], [17, one], [22, none]],
  253: [
    [11, memory], [13, bytes(16)], [20, none], [34, bytes(1)], [83, none], [91, memoryAndLane], [93, memory],
    [0x113, none],
  ],
  254: [[2, memory], [3, bytes(1)], [0x0f, undefined], [0x4e, memory]],
};

const skips = new Map<number, Skip | undefined>();
for (const [prefix, ranges] of Object.entries(rows)) {
  let code = 0;
  for (const [last, skip] of ranges) for (; code <= last; code++) skips.set(prefixed(Number(prefix), code), skip);
}

export function readOpcode(reader: Reader): number {
  const first = reader.byte();
  return first < 0xfb ? first : prefixed(first, reader.index());
}

export function skipImmediates(reader: Reader, opcode: number): void {
  const skip = skips.get(opcode);
  if (!skip) throw unknownExtension();
  skip(reader);
}

/** Skips a constant expression, and tells of each function that it names. */
export function skipConstant(reader: Reader, onFunction?: (index: number) => void): void {
  for (let opcode = readOpcode(reader); opcode !== op.end; opcode = readOpcode(reader)) {
    if (opcode === op.refFunc && onFunction) onFunction(reader.index());
    else skipImmediates(reader, opcode);
  }
}
