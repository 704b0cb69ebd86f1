// A five-point stencil over the inside of an image.
const WIDTH = 256, HEIGHT = 192;
const image = new Uint8Array(WIDTH * HEIGHT), blurred = new Uint8Array(WIDTH * HEIGHT);

export function kernel(out: Uint8Array, from: Uint8Array, width: i32, height: i32): void {
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const at = y * width + x;
      const around = <i32>from[at - 1] + from[at + 1] + from[at - width] + from[at + width];
      out[at] = <u8>((around + 4 * <i32>from[at]) >> 3);
    }
  }
}
export function setup(): void {
  for (let i = 0; i < image.length; i++) image[i] = <u8>((i * i) >> 5);
}
export function run(): i32 {
  for (let round = 0; round < 60; round++) kernel(blurred, image, image.length / HEIGHT, HEIGHT);
  return blurred[1000];
}
export function overrun(): void {
  kernel(blurred, image, WIDTH, HEIGHT + 1);
}
