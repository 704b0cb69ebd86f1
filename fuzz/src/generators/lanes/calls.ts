// Arguments and data that aim at a vector loop's guard, its remainder, and the edges of its lanes' ranges.
import type { Call, MemoryWrite } from "../../case/case.js";
import { PAGE } from "../../case/memory.js";
import { type Random, scramble } from "../../random.js";
import { arrayHeader } from "../toolkit/arrays.js";
import { type Extent, placeExtents } from "../toolkit/inputs.js";
import type { Arrays, LaneElement } from "./arrays.js";
import { HAY } from "./exits.js";
import { isFloat } from "./values.js";

/** The first index and the number of trips, each a constant or a parameter. */
export interface Coverage {
  readonly from: number | "k";
  readonly trips: number | "n";
  readonly isSearch: boolean;
}

const MAX_TRIPS = 70;
const MAX_DISTANCE = 32;
/** No larger array is given data of its own. */
const MAX_DATA_BYTES = 4096;

const SCALARS = [
  0, 7, 8, 9, 16, 17, 32, 127, 128, 255, 256, 257, -1, -128, 32767, 32768, 65536, 0x7ffffff0, -0x80000000,
];
const FLOAT_EDGES = [
  ...[0, -0, 0, -0, Number.NaN, Number.NaN, 1, -1, Infinity, -Infinity, 0.5, -0.5, 1.5, 2.5, 1e-45, 5e-324],
  ...[255, 255.5, 256, 32767.5, -32768.5, 65536, 2 ** 24 + 1, 2 ** 31, -(2 ** 31) - 256, 2 ** 32],
];

/** A `flush` call is a tame one whose last vector ends where the memory does. */
export type Aim = "tame" | "flush" | "any";

export function drawCall(random: Random, arrays: Arrays, coverage: Coverage, aim: Aim): Call {
  const { walks, checking } = arrays;
  const isTame = aim !== "any";
  // Without a remainder, the last vector ends where the arrays do.
  const n = random.int(isTame ? MAX_TRIPS / 2 : 0, MAX_TRIPS) & (aim === "flush" || random.chance(0.35) ? -16 : -1);
  const k = !isTame && random.chance(0.4) ? random.pick(SCALARS) : random.int(1, 3);
  const [from, trips] = [coverage.from === "k" ? k : coverage.from, coverage.trips === "n" ? n : coverage.trips];
  const extents = walks.map((_, array) => arrays.extent(array, from, trips));
  const pointers = drawPointers(random.part("places"), arrays, extents, isTame);
  if (aim === "flush") {
    const last = random.weighted(walks.map(({ group }, array) => [group ** 2, array]));
    pointers[last] = (PAGE - extents[last].high) | 0;
  }
  const ranges = extents.map(({ low, high }, array) => ({ start: pointers[array] + low, bytes: high - low }));
  const writes = drawData(random.part("data"), arrays, ranges, k, coverage.isSearch);
  const headers = (checking ? pointers : []).map((data, array) => {
    const spare = isTame || !random.chance(0.2) ? 0 : random.pick([-1, 8, -3, -17, 1 << 28]);
    return arrayHeader(array, data, (extents[array].high + spare * walks[array].element.bytes) | 0);
  });
  const [a, b = 0, c = 0] = checking ? headers.map(({ address }) => address) : pointers;
  // A search may be told of more elements than memory has, so long as it stops before them.
  const isOverstated = coverage.isSearch && !isTame && random.chance(0.3);
  const isOdd = !isTame && random.chance(0.02);
  const count = isOdd
    ? random.pick([-1, -0x80000000, 0x40000001])
    : isOverstated
      ? n + random.pick([1, 15, 64, 1 << 28])
      : n;
  return { name: "run", args: [a, b, c, count, k], writes: [...writes, ...headers] };
}

function drawPointers(random: Random, { walks }: Arrays, extents: readonly Extent[], isTame: boolean): number[] {
  const kind = random.weighted([
    [8, "apart"],
    [isTame ? 0 : 2, "misaligned"],
    [isTame ? 0 : 1, "in-place"],
    [isTame ? 0 : 5, "near"],
    [isTame ? 0 : 4, "last"],
    [isTame ? 0 : 2, "wild"],
  ]);
  const pointers = placeExtents(random, extents, walks[0].element.bytes, kind !== "wild");
  const moved = random.int(0, walks.length - 1);
  const unit = walks[moved].element.bytes;
  // The first array is the one that is usually written.
  const other = moved === 0 ? walks.length - 1 : 0;
  const upTo = (bytes: number): number =>
    random.chance(0.3) ? random.int(0, bytes) : unit * random.int(0, bytes / unit);
  if (kind === "misaligned") pointers[moved] += random.int(1, 15);
  else if (kind === "in-place") pointers[moved] = pointers[other];
  else if (kind === "near") pointers[moved] = pointers[other] + upTo(2 * MAX_DISTANCE) - MAX_DISTANCE;
  else if (kind === "last")
    pointers[moved] = PAGE - extents[moved].high + (random.chance(0.5) ? upTo(MAX_DISTANCE) : 0);
  return pointers.map((pointer) => pointer | 0);
}

/** Edge values for each array; or, for a search, the same value everywhere but in one place. */
function drawData(
  random: Random,
  { walks }: Arrays,
  ranges: readonly { start: number; bytes: number }[],
  k: number,
  isSearch: boolean,
): MemoryWrite[] {
  const kind = random.weighted([
    [isSearch ? 1 : 6, "fill"],
    [isSearch ? 1 : 4, "edges"],
    [isSearch ? 10 : 0, "haystack"],
    [1, "extreme"],
    [walks.some(({ element }) => isFloat(element.type)) ? 6 : 0.5, "ties"],
  ]);
  if (kind === "fill") return [];
  const seed = random.word();
  const spoiled = random.chance(0.8) ? random.int(Math.min(1, walks.length - 1), walks.length - 1) : undefined;
  const needle = random.pick([k, 0, -1, k, 101, k + 256]);
  return ranges.flatMap(({ start, bytes }, array) => {
    if (start < 0 || bytes <= 0 || bytes > MAX_DATA_BYTES) return [];
    const { element } = walks[array];
    const [edges, count] = [edgesOf(element), Math.ceil(bytes / element.bytes)];
    const position = array === spoiled ? random.pick([random.int(0, count - 1), count - 1]) : undefined;
    const valueAt = (index: number): number | bigint => {
      if (kind === "haystack") return index === position ? needle : HAY;
      // The first two edges of a float are the zeros, which compare equal.
      if (kind === "ties") return edges.slice(0, 2)[scramble(seed + 4096 * array + index) & 7] ?? (seed & 2) - 1;
      // One extreme throughout overflows a narrow total, and a pairwise product.
      return edges[(scramble(seed + (kind === "edges" ? 4096 * array + index : 0)) >>> 0) % edges.length];
    };
    return [
      {
        address: start,
        words: encode(
          element,
          Array.from({ length: count }, (_, index) => valueAt(index)),
        ),
      },
    ];
  });
}

function edgesOf({ type, bytes }: LaneElement): readonly (number | bigint)[] {
  if (type === "f32" || type === "f64") return FLOAT_EDGES;
  const half = 1n << BigInt(8 * bytes - 1);
  const narrower = [127, 128, 255, 256, -128, -129, 32767, 32768, -32768, -32769, 65535, 65536, 2 ** 31, 2 ** 32];
  return [
    0,
    1,
    -1,
    -1,
    -2,
    half,
    half,
    half - 1n,
    half + 1n,
    half >> 1n,
    ...narrower.filter((edge) => Math.abs(edge) < half),
  ];
}

function encode({ type, bytes }: LaneElement, values: readonly (number | bigint)[]): number[] {
  const view = new DataView(new ArrayBuffer(values.length * bytes + 8));
  for (const [index, value] of values.entries()) {
    if (type === "f32") view.setFloat32(index * bytes, Number(value), true);
    else if (type === "f64") view.setFloat64(index * bytes, Number(value), true);
    // The next element overwrites the bytes that this one does not have.
    else view.setBigInt64(index * bytes, BigInt(value), true);
  }
  return Array.from({ length: Math.ceil((values.length * bytes) / 4) }, (_, word) => view.getInt32(4 * word, true));
}
