// The sum of absolute differences of two blocks, as motion search needs it.
#include "harness.h"

unsigned block_sad(const uint8_t *a, const uint8_t *b, int stride, int width, int height) {
  unsigned sad = 0;
  for (int y = 0; y < height; y++, a += stride, b += stride)
    for (int x = 0; x < width; x++) sad += abs(a[x] - b[x]);
  return sad;
}

int stride = 320, side = 64;
uint8_t *a, *b;
void EXPORT(setup)(void) { a = INTEGERS(uint8_t, stride * side), b = INTEGERS(uint8_t, stride * side); }
uint32_t EXPORT(run)(void) {
  uint32_t sum = 0;
  REPEAT(4000) sum = 31 * sum + block_sad(a, b + left % 200, stride, side, side);
  return sum;
}
