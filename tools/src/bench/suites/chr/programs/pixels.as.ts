// Four channels a step, counting down.
const N = 4096;
const rgba = new Uint8Array(4 * N), grey = new Uint8Array(N);

export function kernel(out: Uint8Array, from: Uint8Array): void {
  for (let i = out.length - 1; i >= 0; i--) {
    const light = 77 * <i32>from[4 * i] + 150 * <i32>from[4 * i + 1] + 29 * <i32>from[4 * i + 2];
    out[i] = <u8>((light * from[4 * i + 3]) >> 16);
  }
}
export function setup(): void {
  for (let i = 0; i < rgba.length; i++) rgba[i] = <u8>(i * 37);
}
export function run(): i32 {
  for (let round = 0; round < 600; round++) kernel(grey, rgba);
  return grey[77];
}
export function overrun(): void {
  kernel(grey, rgba.subarray(1));
}
