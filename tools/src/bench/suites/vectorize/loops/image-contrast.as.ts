// Stretches the colours of RGBA pixels into a clamped array, and copies their alpha.
import { digest, randomize } from "./harness";

export function contrast(out: Uint8ClampedArray, pixels: Uint8ClampedArray, factor: i32): void {
  for (let i = 0; i < pixels.length; i += 4) {
    out[i] = (((<i32>pixels[i] - 128) * factor) >> 8) + 128;
    out[i + 1] = (((<i32>pixels[i + 1] - 128) * factor) >> 8) + 128;
    out[i + 2] = (((<i32>pixels[i + 2] - 128) * factor) >> 8) + 128;
    out[i + 3] = pixels[i + 3];
  }
}

const out = new Uint8ClampedArray(4 * 2001), pixels = new Uint8ClampedArray(4 * 2001);
export function setup(): void {
  randomize(pixels);
}
export function run(): void {
  for (let round = 0; round < 400; round++) contrast(out, pixels, 340);
}
export function checksum(): u32 {
  return digest(out);
}
