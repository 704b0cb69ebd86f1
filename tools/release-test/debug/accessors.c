// A unit of its own, so that only Reknit can inline these.
#include "kernels.h"

int item(const struct vector *vector, unsigned index) {
  if (index >= vector->length)
    __builtin_trap();
  return vector->items[index];
}

int scaled(int value, int divisor) {
  int doubled = value * 2;
  return ratio(doubled, divisor) + 1;
}
