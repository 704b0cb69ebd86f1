// Blends two buffers, with the bounds checks turned off.
import { digest, randomize } from "./harness";

export function crossfade(out: Float32Array, a: Float32Array, b: Float32Array, t: f32): void {
  for (let i = 0, count = out.length; i < count; ++i) {
    unchecked((out[i] = a[i] * (1 - t) + b[i] * t));
  }
}

const out = new Float32Array(2049), a = new Float32Array(2049), b = new Float32Array(2049);
export function setup(): void {
  randomize(a);
  randomize(b);
}
export function run(): void {
  for (let round = 0; round < 1000; round++) crossfade(out, a, b, <f32>round / 1000);
}
export function checksum(): u32 {
  return digest(out);
}
