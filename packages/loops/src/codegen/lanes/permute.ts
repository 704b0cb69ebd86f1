// Moves bytes between vectors, by the shifts and shuffles that x86 has an instruction for, or else by swizzles.
import { type Code, foldTree, type Step, suffix, times, type Vectors } from "./code.js";

/** Where a byte of a result comes from. Undefined if it does not matter. */
export type Byte = readonly [vector: Step, index: number] | "zero" | undefined;

/** Alternates the elements, of `size` bytes each, of the low or the high halves of two vectors. */
export const zipLanes = (size: number, half: number): number[] =>
  times(16, (at) => 8 * half + Math.floor(at / (2 * size)) * size + (at % size) + (Math.floor(at / size) % 2) * 16);

const nativeShuffles: readonly (readonly number[])[] = [
  ...[1, 2, 4, 8].flatMap((size) => [zipLanes(size, 0), zipLanes(size, 1)]),
  ...times(15, (skipped) => times(16, (at) => at + skipped + 1)),
];

export const zip = (code: Code, size: number, half: number, a: Step, b: Step): Step =>
  code.shuffle(a, b, nativeShuffles[2 * Math.log2(size) + half]);

export function permute(code: Code, bytes: readonly Byte[]): Step {
  const sources = [...new Set(bytes.filter((byte) => typeof byte === "object").map((byte) => byte[0]))];
  if (sources.length === 0) return code.splat(8, 0n);
  if (sources.length === 1) return permuteOne(code, sources[0], bytes);
  const [a, b] = sources;
  const native = sources.length === 2 ? (shuffle(code, a, b, bytes) ?? shuffle(code, b, a, bytes)) : undefined;
  if (native !== undefined) return native;
  const parts = sources.map((source) => {
    const own = bytes.map((byte) => (typeof byte === "object" && byte[0] !== source ? "zero" : byte));
    return permuteOne(code, source, own);
  });
  return foldTree(parts, (x, y) => code.op("v128.or", x, y));
}

export function permuteAll(code: Code, bytes: readonly Byte[]): Vectors {
  return times(Math.ceil(bytes.length / 16), (index) => permute(code, bytes.slice(16 * index, 16 * index + 16)));
}

function permuteOne(code: Code, source: Step, bytes: readonly Byte[]): Step {
  const indices = times(16, (at) => (typeof bytes[at] === "object" ? bytes[at][1] : bytes[at] && -1));
  const matches = (indexAt: (at: number) => number): boolean =>
    indices.every((index, at) => index === undefined || index === indexAt(at));
  if (matches((at) => at)) return source;
  if (matches((at) => (indices[at] === -1 ? -1 : at))) {
    const kept = code.constant(8, (at) => (indices[at] === at ? -1n : 0n));
    return code.op("v128.and", source, kept);
  }
  for (const size of [2, 4, 8]) {
    for (let by = 1; by < size; by++) {
      if (matches((at) => ((at % size) + by < size ? at + by : -1)))
        return code.shift(8 * size, "shr_u", source, 8 * by);
      if (matches((at) => (at % size >= by ? at - by : -1))) return code.shift(8 * size, "shl", source, 8 * by);
    }
  }
  const native = shuffle(code, source, indices.includes(-1) ? undefined : source, bytes);
  const orderAt = (at: number): bigint => BigInt(indices[at] ?? -1);
  return native ?? code.op("i8x16.swizzle", source, code.constant(8, orderAt));
}

/** One native shuffle of `a` and `b`, if there is one. Without `b`, it is of `a` and zeros. */
function shuffle(code: Code, a: Step, b: Step | undefined, bytes: readonly Byte[]): Step | undefined {
  const gives = (lane: number, at: number): boolean => {
    const byte = bytes[at];
    if (byte === undefined) return true;
    return byte === "zero" ? lane >= 16 && b === undefined : byte[0] === (lane < 16 ? a : b) && byte[1] === lane % 16;
  };
  // Any two words of `a`, followed by any two of `b`.
  const ofWords = (): number[] | undefined => {
    const lanes = times(16, (at) => {
      const word = at - (at % 4);
      const known = bytes.slice(word, word + 4).find((byte) => typeof byte === "object");
      return (at < 8 ? 0 : 16) + ((known?.[1] ?? 0) & 12) + (at % 4);
    });
    return lanes.every(gives) ? lanes : undefined;
  };
  const candidates = b === undefined ? nativeShuffles.slice(0, 8) : nativeShuffles;
  const lanes = candidates.find((pattern) => pattern.every(gives)) ?? (b && ofWords());
  return lanes && code.shuffle(a, b ?? code.splat(8, 0n), lanes);
}

/** The high half of a vector, as the low half of another. */
export const highHalf = (code: Code, vector: Step): Step => zip(code, 8, 1, vector, vector);

/** Lanes of `bits` in lanes of twice as many, as `count` vectors. */
export function widen(code: Code, vectors: Vectors, bits: number, count: number, how: boolean | "mask"): Step[] {
  return times(count, (index) => {
    const [vector, half] = [vectors[index >> 1], index & 1];
    if (how === "mask") return zip(code, bits / 8, half, vector, vector);
    if (!how && half === 1) return zip(code, bits / 8, half, vector, code.splat(8, 0n));
    return code.lanes(2 * bits, `extend_${half === 0 ? "low" : "high"}_i${bits}x${128 / bits}_${suffix(how)}`, vector);
  });
}

const lowWords = times(16, (at) => 2 * at - (at % 4));

/** Lanes of `bits` in lanes of half as many. They are read as signed and saturate, except that 64 bits are cut. */
export function narrow(code: Code, vectors: Vectors, bits: number, isSigned: boolean): Step[] {
  return times(Math.ceil(vectors.length / 2), (index) => {
    const [a, b = a] = vectors.slice(2 * index);
    if (bits === 64) return code.shuffle(a, b, lowWords);
    return code.lanes(bits / 2, `narrow_i${bits}x${128 / bits}_${suffix(isSigned)}`, a, b);
  });
}

/** Byte `at` of a lane. */
export function byteOf(vectors: Vectors, bits: number, lane: number, at: number): Byte {
  const position = (lane * bits) / 8 + at;
  return [vectors[position >> 4], position & 15];
}
