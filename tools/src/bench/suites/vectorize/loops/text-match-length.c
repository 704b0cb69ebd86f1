// How far two places in a buffer agree, as a compressor asks.
#include "harness.h"

size_t match_length(const uint8_t *a, const uint8_t *b, size_t limit) {
  size_t length = 0;
  while (length < limit && a[length] == b[length]) length++;
  return length;
}

size_t size = 9000, distance = 1000;
uint8_t *window;
void EXPORT(setup)(void) {
  window = ARRAY(uint8_t, size, i >= distance && random_word() % 200 ? made[i - distance] : random_word());
}
uint32_t EXPORT(run)(void) {
  uint32_t sum = 0;
  REPEAT(150000) sum = 31 * sum + match_length(window + left % 7001, window + left % 7001 + distance, 258);
  return sum;
}
