// Counts each value. Two lanes could hit one bin.
import { digest, randomize } from "./harness";

export function tally(bins: Uint32Array, pixels: Uint8Array): void {
  for (let i = 0; i < pixels.length; i++) bins[pixels[i]]++;
}

const bins = new Uint32Array(256), pixels = new Uint8Array(8009);
export function setup(): void {
  randomize(pixels);
}
export function run(): void {
  for (let round = 0; round < 160; round++) tally(bins, pixels);
}
export function checksum(): u32 {
  return digest(bins);
}
