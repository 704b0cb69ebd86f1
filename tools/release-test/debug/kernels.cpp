#include <algorithm>
#include <map>
#include <string>
#include <vector>
#define EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace kernels {
template <typename T> struct Span {
  T *items;
  unsigned length;
  __attribute__((noinline)) T &operator[](unsigned index) const {
    if (index >= length)
      __builtin_trap();
    return items[index];
  }
};

int ratio(int a, int b) {
  return a / b;
}

__attribute__((noinline)) int scaled(int value, int divisor) {
  return ratio(value * 2, divisor) + 1;
}
} // namespace kernels

static int cells[64 * 64];

EXPORT(buffer) int *buffer() { return cells; }

EXPORT(checked) int checked(int *items, unsigned length, unsigned count, int divisor) {
  kernels::Span<int> span{items, length};
  int sum = 0;
  for (unsigned i = 0; i < count; i++) {
    int value = span[i];
    sum += kernels::scaled(value + 1, divisor - i);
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
  std::transform(from, from + count, to, [](int value) { return value + 7; });
}

EXPORT(untouched) int untouched(int *address, int divisor) {
  int loaded = *address;
  return kernels::ratio(loaded + 1, divisor);
}

EXPORT(library) int library(char *text, int count) {
  std::map<std::string, int> seen;
  std::vector<int> order;
  for (int i = 0; i < count; i++)
    order.push_back(seen[std::string(text) + char(i % 7)]++);
  std::sort(order.begin(), order.end());
  return order.back();
}
