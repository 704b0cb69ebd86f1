import type { Call, MemoryWrite } from "../../case/case.js";
import type { Random } from "../../random.js";
import { arrayHeader } from "../toolkit/arrays.js";
import { drawCount, drawScalar, type Extent, placeExtents } from "../toolkit/inputs.js";
import { SLICE_BYTES, sliceWords } from "../toolkit/wide.js";
import { dimensionName, type Idioms } from "./idioms.js";
import type { Layout } from "./layout.js";
import type { PlannedLoop } from "./levels.js";
import { limitIn } from "./limits.js";
import { drawVector, VECTOR_BYTES } from "./push.js";
import { blockBytes, drawRows, type RowsShape, spoilRows, writeRows } from "./row-inputs.js";
import type { Coordinate } from "./rows.js";
import { type Arguments, arrayName, type Product, type Size, sizeIn } from "./sizes.js";

const SLICES = 400;
/** What the sizes of a deep nest multiply to at most, so that it ends within its fuel. */
const DEEP_ITERATIONS = 200;
const MAX_ROW_COUNT = 24;

export function drawCall(
  random: Random,
  layout: Layout,
  levels: readonly PlannedLoop[],
  parameters: readonly string[],
  isTame: boolean,
): Call {
  const { arrays, idioms } = layout;
  // One fault at a time, so that the rest of a guard does not hide it.
  const fault = isTame
    ? "none"
    : random.weighted([
        [idioms.isPlain ? 2 : 7, "any"],
        [idioms.isPlain ? 2 : 0, "places"],
        [arrays.some(({ table }) => table) ? 13 : 0, "rows"],
        [idioms.iterators ? 5 : 0, "partial-row"],
      ]);
  const values = drawSizes(random, idioms, levels, fault !== "any");
  if (fault === "partial-row") values.length += random.int(-values.width, values.n);
  const shapes = arrays.map((_, array) => rowsShapeOf(layout, array, levels, values));
  const extents = shapes.map((shape, array) =>
    shape ? { low: 0, high: blockBytes(shape) } : extentOf(layout, array, levels, values),
  );
  if (idioms.push) extents.push({ low: 0, high: VECTOR_BYTES });
  const isPlacedWell = fault !== "any" && fault !== "places";
  const pointers = placeExtents(random.part("places"), extents, layout.element.bytes, isPlacedWell);
  const writes = writeTables(random, shapes, pointers, fault === "rows");
  for (const [array, { element, table }] of arrays.entries()) {
    values[arrayName(array)] = pointers[array];
    if (!(table ? table.hasHeader : layout.checking)) continue;
    const spare = isPlacedWell ? 0 : random.pick([0, 0, 0, 8, 0, -1, -3, 1 << 28]);
    const count = (shapes[array]?.rows ?? extents[array].high / element.bytes) + spare;
    // AssemblyScript's headers count bytes.
    const unit = table ? (table.entry === "object" ? 4 : 1) : element.bytes;
    const header = idioms.wide
      ? sliceHeader(random, array, pointers[array], count | 0, isPlacedWell)
      : arrayHeader(array, pointers[array], (count * unit) | 0);
    writes.push(header);
    values[arrayName(array)] = header.address;
  }
  if (idioms.push) {
    writes.push(drawVector(random.part("vector"), pointers[arrays.length], tripsOf(levels[0], values), isTame));
  }
  return {
    name: "run",
    args: parameters.map((name) => values[name] ?? 0),
    writes: writes.length > 0 ? writes : undefined,
  };
}

function drawSizes(random: Random, idioms: Idioms, levels: readonly PlannedLoop[], isTame: boolean): Arguments {
  const usual = ([12, 5, 4][levels.length - 1] ?? 3) + 2 * (levels[levels.length - 1].shape.unroll - 1);
  const hasTameSizes = isTame || !random.chance(0.6);
  // Many short rows, if shuffled, are more work to compare than a guard will do.
  const isTall = idioms.rows && idioms.isPlain && random.chance(0.5);
  const [n, m] = isTall ? [2, MAX_ROW_COUNT] : [usual, usual].map((most) => drawCount(random, most, hasTameSizes));
  const slack = hasTameSizes ? 3 : random.pick([0, 1, 2, 3, -1, -2]);
  const isWild = !hasTameSizes && random.chance(0.15);
  const width = isWild ? random.pick([0, 1, -usual - 2, 0x40000000, 0x40000008]) : Math.max(n, m) + slack;
  const values: Arguments = { n, m, width, k: drawScalar(random.part("k"), hasTameSizes) };
  if (idioms.iterators || idioms.limits) {
    const partialRow = hasTameSizes ? 0 : random.pick([0, 1, -1, n, n - 1, 0]);
    values.length = (Math.imul(m, width) + partialRow) | 0;
    values.cap = drawCount(random, usual, hasTameSizes);
  }
  if (idioms.wide === "high-bits") values.high = hasTameSizes ? 0 : random.pick([0, 1, -1, 0x7fffffff]);
  let room = DEEP_ITERATIONS;
  for (const level of idioms.deep ? random.shuffled([...levels.keys()]) : []) {
    const isOdd = !hasTameSizes && random.chance(0.04);
    const size = isOdd ? random.pick([0, 1, -1, 0x10000]) : Math.min(random.pick([2, 2, 3, 1]), Math.floor(room));
    values[dimensionName(level)] = size;
    if (!isOdd) room /= size;
  }
  return values;
}

function tripsOf({ count, limit, iterator }: PlannedLoop, values: Arguments): number {
  if (iterator !== undefined) return limitIn(values, "rounded-up", count);
  return limit ? limitIn(values, limit, count) : sizeIn(values, count);
}

function sliceHeader(random: Random, array: number, data: number, length: number, isTame: boolean): MemoryWrite {
  // A pointer's upper half is wrapped away, but a length's counts.
  const high = [0, 1].map(() => (!isTame && random.chance(0.15) ? random.pick([1, -1, 2]) : 0));
  return { address: SLICES + SLICE_BYTES * array, words: sliceWords(data, length, high) };
}

function writeTables(
  random: Random,
  shapes: readonly (RowsShape | undefined)[],
  blocks: readonly number[],
  spoilsOne: boolean,
): MemoryWrite[] {
  const tables = shapes.flatMap((shape, array) =>
    shape ? [{ shape, block: blocks[array], rows: drawRows(random.part("rows"), shape, blocks[array]) }] : [],
  );
  if (spoilsOne) {
    const { shape, block, rows } = random.pick(tables);
    const others = [...blocks, ...tables.flatMap((table) => table.rows.map(({ data }) => data))];
    spoilRows(random.part("fault"), shape, block, rows, others);
  }
  return tables.map(({ shape, block, rows }) => writeRows(shape, block, rows));
}

/** The rows and columns that the nest touches, if the array is one of rows. */
function rowsShapeOf(
  layout: Layout,
  array: number,
  levels: readonly PlannedLoop[],
  values: Arguments,
): RowsShape | undefined {
  const { table, element } = layout.arrays[array];
  if (table === undefined) return undefined;
  const endOf = (level: number): number => {
    const { from, tie, tieOffset } = levels[level];
    if (tie === "ends-at") return endOf(level - 1) - 1 + tieOffset;
    return sizeIn(values, from) + tripsOf(levels[level], values);
  };
  const reach = (coordinates: readonly Coordinate[]): number => {
    const ends = coordinates.map(({ level, shift }) => (level === undefined ? 1 : endOf(level)) + shift);
    return Math.min(MAX_ROW_COUNT, Math.max(1, ...ends));
  };
  const rowReferences = layout.rowReferences.filter((reference) => reference.array === array);
  const [rows, columns] = [
    reach(rowReferences.map(({ row }) => row)),
    reach(rowReferences.map(({ column }) => column)),
  ];
  return { table, rows, columns, unit: element.bytes };
}

/** The bytes of an array that the nest touches, taking every loop for a rectangular one. */
function extentOf(layout: Layout, array: number, levels: readonly PlannedLoop[], values: Arguments): Extent {
  const size = (of: Size): number => sizeIn(values, of);
  const unit = layout.arrays[array].element.bytes;
  const bytesOf = (products: readonly Product[]): number =>
    products.reduce((sum, product) => sum + product.reduce<number>((a, b) => Math.imul(a, size(b)), unit), 0);
  const extents = layout.accesses.flatMap(({ subscript, byteOffset, bytes }) => {
    const { array: accessed, start, strides } = layout.subscripts[subscript];
    if (accessed !== array) return [];
    let first = bytesOf(start) + byteOffset;
    let [below, above] = [0, bytes];
    for (const [level, loop] of levels.entries()) {
      const stride = bytesOf(strides[level]);
      const span = Math.imul(stride, Math.max(0, tripsOf(loop, values) - 1));
      first = (first + Math.imul(stride, size(loop.from))) | 0;
      if (span < 0) below += span;
      else above += span;
    }
    return [{ low: first + below, high: first + above }];
  });
  if (extents.length === 0) return { low: 0, high: 0 };
  return { low: Math.min(...extents.map(({ low }) => low)), high: Math.max(...extents.map(({ high }) => high)) };
}
