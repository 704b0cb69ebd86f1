// Undoes PNG's Up filter, in place. Each row is added to the next in one buffer.
#include "harness.h"

void unfilter(uint8_t *image, size_t row_bytes, size_t rows) {
  for (size_t y = 1; y < rows; y++) {
    uint8_t *row = image + y * row_bytes;
    const uint8_t *above = row - row_bytes;
    for (size_t i = 0; i < row_bytes; i++) row[i] += above[i];
  }
}

size_t row_bytes = 3 * 333, rows = 24;
uint8_t *image;
void EXPORT(setup)(void) { image = INTEGERS(uint8_t, row_bytes * rows); }
void EXPORT(run)(void) { REPEAT(1000) unfilter(image, row_bytes, rows); }
