// One index is affine, and the other is data.
const N = 16384;
const pixels = new Uint8Array(N), counts = new Int32Array(256);

export function kernel(bins: Int32Array, data: Uint8Array, n: i32): void {
  for (let i = 0; i < n; i++) bins[data[i]] += 1;
}
export function setup(): void {
  for (let i = 0; i < N; i++) pixels[i] = <u8>((i * 1103515245) >>> 13);
}
export function run(): i32 {
  for (let round = 0; round < 300; round++) kernel(counts, pixels, pixels.length);
  return counts[77];
}
export function overrun(): void {
  kernel(counts.subarray(0, 255), pixels, N);
}
