// Adds two images, stopping at white.
#include "harness.h"

void add_images(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t count) {
  for (size_t i = 0; i < count; i++) {
    int sum = a[i] + b[i];
    out[i] = sum > 255 ? 255 : sum;
  }
}

size_t count = 16001;
uint8_t *out, *a, *b;
void EXPORT(setup)(void) { out = ZEROS(uint8_t, count), a = INTEGERS(uint8_t, count), b = INTEGERS(uint8_t, count); }
void EXPORT(run)(void) { REPEAT(1000) add_images(out, a, b, count); }
