// A decompressor's copy of a short match that overlaps its source.
#include "harness.h"

__attribute__((noinline)) void copy_match(uint8_t *to, size_t distance, size_t length) {
  const uint8_t *from = to - distance;
  while (length--) *to++ = *from++;
}

uint8_t *window;
void EXPORT(setup)(void) { window = INTEGERS(uint8_t, 4096); }
void EXPORT(run)(void) { REPEAT(800000) copy_match(window + 16 + left % 4000, 1 + left % 7, 3 + left % 32); }
