// Which instructions write to a memory or a table, and where.
import { prefixed, readMemoryArgument } from "../binary/instructions.js";
import type { Reader } from "../binary/reader.js";
import type { ValueType } from "../values.js";

/** An instruction that writes `length` bytes or fewer, at `offset` from its first operand. */
export interface MemoryWrite {
  readonly memory: number;
  readonly offset: bigint;
  readonly length: number | "last-operand";
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** Takes a reader at the immediates, and the address type of each memory. */
type Describe = (reader: Reader, addressTypes: readonly ValueType[]) => MemoryWrite;

function store(type: ValueType, operands = 1, results: ValueType[] = []): Describe {
  return (reader, addressTypes) => {
    const { memory, offset } = readMemoryArgument(reader);
    const params = [addressTypes[memory], ...new Array(operands).fill(type)];
    return { memory, offset, length: type === "v128" ? 16 : 8, params, results };
  };
}

function bulk(memory: number, ...params: ValueType[]): MemoryWrite {
  return { memory, offset: 0n, length: "last-operand", params, results: [] };
}

const init: Describe = (reader, addressTypes) => {
  const [, memory] = [reader.index(), reader.index()];
  return bulk(memory, addressTypes[memory], "i32", "i32");
};

const copy: Describe = (reader, addressTypes) => {
  const memory = reader.index();
  const [to, from] = [addressTypes[memory], addressTypes[reader.index()]];
  return bulk(memory, to, from, to === from ? to : "i32");
};

const fill: Describe = (reader, addressTypes) => {
  const memory = reader.index();
  return bulk(memory, addressTypes[memory], "i32", addressTypes[memory]);
};

const plainTypes: readonly ValueType[] = ["i32", "i64", "f32", "f64", "i32", "i32", "i64", "i64", "i64"];
/** Each atomic operation comes in these seven widths. */
const atomicTypes: readonly ValueType[] = ["i32", "i64", "i32", "i32", "i64", "i64", "i64"];

const run = (first: number, describers: readonly Describe[]): [number, Describe][] =>
  describers.map((describe, at) => [first + at, describe]);

const atomics = [
  ...atomicTypes.map((type) => store(type)),
  ...["add", "sub", "and", "or", "xor", "xchg"].flatMap(() => atomicTypes.map((type) => store(type, 1, [type]))),
  ...atomicTypes.map((type) => store(type, 2, [type])),
];

export const memoryWrites: ReadonlyMap<number, Describe> = new Map([
  ...plainTypes.map((type, at): [number, Describe] => [0x36 + at, store(type)]),
  [prefixed(0xfc, 8), init],
  [prefixed(0xfc, 10), copy],
  [prefixed(0xfc, 11), fill],
  [prefixed(0xfd, 11), store("v128")],
  ...run(prefixed(0xfd, 88), new Array(4).fill(store("v128"))),
  ...run(prefixed(0xfe, 0x17), atomics),
]);

/** `table.set`, `init`, `copy`, `grow` and `fill`. */
export const tableWrites: ReadonlySet<number> = new Set([
  0x26,
  ...[12, 14, 15, 17].map((code) => prefixed(0xfc, code)),
]);
