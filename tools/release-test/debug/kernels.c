#include "kernels.h"
#include <stdio.h>
#include <string.h>

static int cells[64 * 64];

EXPORT(buffer) int *buffer(void) { return cells; }

EXPORT(checked) int checked(int *items, unsigned length, unsigned count, int divisor) {
  struct vector vector = {items, length};
  int sum = 0;
  for (unsigned i = 0; i < count; i++) {
    int value = item(&vector, i);
    sum += scaled(value + 1, divisor - i);
  }
  return sum;
}

EXPORT(columns) void columns(int *grid, int size) {
  for (int x = 0; x < size; x++)
    for (int y = 0; y < size; y++) {
      int old = grid[y * size + x];
      grid[y * size + x] = old * 3 + 1;
    }
}

EXPORT(add) void add(int *to, const int *from, int count) {
  for (int i = 0; i < count; i++) {
    int value = from[i];
    to[i] = value + 7;
  }
}

EXPORT(untouched) int untouched(int *address, int divisor) {
  int loaded = *address;
  return ratio(loaded + 1, divisor);
}

EXPORT(library) int library(char *text, int count) {
  char copy[32];
  for (int i = 0; i < count; i++)
    snprintf(copy, sizeof copy, "%d%s", i, text);
  return strlen(copy);
}
