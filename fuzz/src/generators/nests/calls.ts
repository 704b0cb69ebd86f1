import type { Call } from "../../case/case.js";
import type { Random } from "../../random.js";
import { arrayHeader } from "../toolkit/arrays.js";
import { drawCount, drawScalar, type Extent, placeExtents } from "../toolkit/inputs.js";
import { type Layout, type Parameter, type Product, parameters, type Size } from "./layout.js";
import type { Level } from "./levels.js";

type Arguments = Record<Parameter, number>;

export function drawCall(random: Random, layout: Layout, levels: readonly Level[], isTame: boolean): Call {
  const usual = [12, 5, 4, 3][levels.length - 1] + 2 * (levels[levels.length - 1].shape.unroll - 1);
  const hasTameSizes = isTame || !random.chance(0.6);
  const [n, m] = [drawCount(random, usual, hasTameSizes), drawCount(random, usual, hasTameSizes)];
  const slack = hasTameSizes ? 3 : random.pick([0, 1, 2, 3, -1, -2]);
  const isWild = !hasTameSizes && random.chance(0.15);
  const width = isWild ? random.pick([0, 1, -usual - 2, 0x40000000, 0x40000008]) : Math.max(n, m) + slack;
  const values: Arguments = { a: 0, b: 0, c: 0, n, m, width, k: drawScalar(random.part("k"), hasTameSizes) };
  const extents = layout.arrays.map((_, array) => extentOf(layout, array, levels, values));
  const pointers = placeExtents(random.part("places"), extents, layout.element.bytes, isTame);
  const writes = layout.checking
    ? pointers.map((data, array) => {
        const spare = isTame ? 0 : random.pick([0, 0, 0, 8, 0, -1, -3, 1 << 28]);
        return arrayHeader(array, data, (extents[array].high + spare * layout.arrays[array].element.bytes) | 0);
      })
    : undefined;
  for (const [array, pointer] of pointers.entries()) values[parameters[array]] = writes?.[array].address ?? pointer;
  return { name: "run", args: parameters.map((name) => values[name]), writes };
}

/** The bytes of an array that the nest touches, taking every loop for a rectangular one. */
function extentOf(layout: Layout, array: number, levels: readonly Level[], values: Arguments): Extent {
  const size = (of: Size): number => (typeof of === "number" ? of : values[of]);
  const unit = layout.arrays[array].element.bytes;
  const bytesOf = (products: readonly Product[]): number =>
    products.reduce((sum, product) => sum + product.reduce<number>((a, b) => Math.imul(a, size(b)), unit), 0);
  const extents = layout.accesses.flatMap(({ subscript, byteOffset, bytes }) => {
    const { array: accessed, start, strides } = layout.subscripts[subscript];
    if (accessed !== array) return [];
    let first = bytesOf(start) + byteOffset;
    let [below, above] = [0, bytes];
    for (const [level, { from, count }] of levels.entries()) {
      const stride = bytesOf(strides[level]);
      const span = Math.imul(stride, Math.max(0, size(count) - 1));
      first = (first + Math.imul(stride, size(from))) | 0;
      if (span < 0) below += span;
      else above += span;
    }
    return [{ low: first + below, high: first + above }];
  });
  if (extents.length === 0) return { low: 0, high: 0 };
  return { low: Math.min(...extents.map(({ low }) => low)), high: Math.max(...extents.map(({ high }) => high)) };
}
