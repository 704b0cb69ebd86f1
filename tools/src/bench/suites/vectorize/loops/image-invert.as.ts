// Inverts the colours of RGBA pixels in place, in raw memory, and skips their alpha.
import { digest, randomize } from "./harness";

export function invert(pixels: usize, bytes: i32): void {
  for (let at = pixels, end = pixels + bytes; at < end; at += 4) {
    store<u8>(at, 255 - load<u8>(at));
    store<u8>(at, 255 - load<u8>(at, 1), 1);
    store<u8>(at, 255 - load<u8>(at, 2), 2);
  }
}

const pixels = new Uint8Array(4 * 5003);
export function setup(): void {
  randomize(pixels);
}
export function run(): void {
  for (let round = 0; round < 2001; round++) invert(pixels.dataStart, pixels.length);
}
export function checksum(): u32 {
  return digest(pixels);
}
