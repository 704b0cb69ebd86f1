// A box blur of one row, by a sum that slides along it.
#include "harness.h"

__attribute__((noinline)) void box_blur(uint8_t *out, const uint8_t *in, int width, int window) {
  int sum = 0;
  for (int x = 0; x < window; x++) sum += in[x];
  float scale = 1.0f / window;
  for (int x = 0; x + window < width; x++) {
    sum += in[x + window] - in[x];
    out[x] = (int)(sum * scale);
  }
}

uint8_t *row, *blurred;
void EXPORT(setup)(void) { row = INTEGERS(uint8_t, 4001), blurred = ZEROS(uint8_t, 4001); }
void EXPORT(run)(void) { REPEAT(2000) box_blur(blurred, row, 4001 - left % 3, 5 + left % 8); }
