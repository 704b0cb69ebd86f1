// Every value lives in a slot of one stack, as bits in WebAssembly's byte order, so moving a NaN cannot change it.
// A position counts 32-bit words. All interpreters share the stack: constant arrays are what V8 compiles best.

/** The words in a slot: enough for a vector. A reference is one word, its number in the store. */
export const slotWords = 4;
export const stackWords = 8 << 20;

/** A slot below every frame, for an operator that works in two steps. */
export const scratch = 0;
export const stackBottom = slotWords;

/**
 * Computes one operator: `d` is the position of its result, and the rest are those of its operands. Further results lie
 * in the slots after `d`, and further operands in those after `c`.
 */
export type Kernel = (d: number, a: number, b: number, c: number) => void;

const buffer = new ArrayBuffer(stackWords * 4);
export const words = new Int32Array(buffer);
export const int8s = new Int8Array(buffer);
export const uint8s = new Uint8Array(buffer);
export const int16s = new Int16Array(buffer);
export const uint16s = new Uint16Array(buffer);
export const uint32s = new Uint32Array(buffer);
const int64s = new BigInt64Array(buffer);
const uint64s = new BigUint64Array(buffer);
const float32s = new Float32Array(buffer);
const float64s = new Float64Array(buffer);

export const i32 = (at: number): number => words[at];
export const u32 = (at: number): number => uint32s[at];
export const i64 = (at: number): bigint => int64s[at >> 1];
export const u64 = (at: number): bigint => uint64s[at >> 1];
export const f32 = (at: number): number => float32s[at];
export const f64 = (at: number): number => float64s[at >> 1];

/** An address or a length. Above 2^53 it is inexact, but out of bounds either way. */
export function unsigned(at: number, is64: boolean): number {
  return is64 ? uint32s[at] + uint32s[at + 1] * 2 ** 32 : uint32s[at];
}

/** Truncates and wraps. */
export function setI32(at: number, value: number): void {
  words[at] = value;
}

export function setBool(at: number, value: boolean): void {
  words[at] = value ? 1 : 0;
}

/** Wraps. */
export function setI64(at: number, value: bigint): void {
  int64s[at >> 1] = value;
}

export function setWords(at: number, low: number, high: number): void {
  words[at] = low;
  words[at + 1] = high;
}

/** Rounds, and makes a NaN the positive canonical one. */
export function setF32(at: number, value: number): void {
  if (Number.isNaN(value)) words[at] = 0x7fc00000;
  else float32s[at] = value;
}

/** Makes a NaN the positive canonical one. */
export function setF64(at: number, value: number): void {
  if (Number.isNaN(value)) setWords(at, 0, 0x7ff80000);
  else float64s[at >> 1] = value;
}

export function copySlot(to: number, from: number): void {
  words[to] = words[from];
  words[to + 1] = words[from + 1];
  words[to + 2] = words[from + 2];
  words[to + 3] = words[from + 3];
}
