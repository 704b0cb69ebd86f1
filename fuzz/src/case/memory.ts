import { scramble } from "../random.js";
import type { MemoryFill } from "./case.js";

export const PAGE = 65536;

// Stored cases name these patterns, so none may ever change.
const patterns: Record<MemoryFill, (page: DataView, at: number, noise: number) => void> = {
  zero: () => {},
  random: (page, at, noise) => page.setInt32(at, noise, true),
  small: (page, at, noise) => page.setInt32(at, noise & 15, true),
  f32: (page, at, noise) => page.setFloat32(at, inexact(noise), true),
  f64: (page, at, noise) => page.setFloat64(at & ~7, inexact(noise), true),
  "whole-f32": (page, at, noise) => page.setFloat32(at, whole(noise), true),
  "whole-f64": (page, at, noise) => page.setFloat64(at & ~7, whole(noise), true),
};

export const memoryFills = Object.keys(patterns) as readonly MemoryFill[];

/** Of mixed sign and size, so that the order of additions shows in a sum. */
function inexact(noise: number): number {
  return ((noise >> 20) / 701) * 3 ** (noise & 3);
}

/** Mostly 1 or -1 and never 0, so that a product stays exact for a while too. */
function whole(noise: number): number {
  return [1, -1, 2, 1, 3, -2, -1, 1, 5, -1, 1, -3, 2, 1, -1, 7][noise & 15];
}

const pages = new Map<MemoryFill, Uint8Array>();

export function filledPage(fill: MemoryFill): Uint8Array {
  let bytes = pages.get(fill);
  if (bytes === undefined) {
    bytes = new Uint8Array(PAGE);
    const view = new DataView(bytes.buffer);
    for (let at = 0; at < PAGE; at += 4) patterns[fill](view, at, scramble(at + 1));
    pages.set(fill, bytes);
  }
  return bytes;
}
