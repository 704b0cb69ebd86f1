// Fades one image into another, a column at a time. The images lie in memory a row at a time, so every step misses
// the cache. The compiler leaves it so: the sizes are unknown, and the two images might overlap.
//
//   clang --target=wasm32 -Os -nostdlib -fno-builtin -Wl,--no-entry,--strip-debug --no-wasm-opt columns.c -o columns.wasm
#define EXPORT(name) __attribute__((export_name(#name), noinline))

enum { MAX_SIDE = 2048 };
static float picture[MAX_SIDE * MAX_SIDE], overlay[MAX_SIDE * MAX_SIDE];

EXPORT(fade) void fade(float *image, const float *towards, int width, int height, float amount) {
  for (int x = 0; x < width; x++)
    for (int y = 0; y < height; y++)
      image[y * width + x] += amount * (towards[y * width + x] - image[y * width + x]);
}

// Fades a square picture in ten steps, and returns its last pixel.
EXPORT(demo) float demo(int side) {
  if (side < 1 || side > MAX_SIDE) return -1;
  for (int i = 0; i < side * side; i++) overlay[i] = i & 255;
  for (int step = 0; step < 10; step++) fade(picture, overlay, side, side, 0.25f);
  return picture[side * side - 1];
}
