// Inputs and checksums for the programs in C++.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vector>

#define EXPORT(name) __attribute__((export_name(#name))) name

// The library's own would print a message, and so need imports.
void std::__libcpp_verbose_abort(const char *, ...) noexcept { __builtin_trap(); }
extern "C" void __abort_message(const char *, ...) { __builtin_trap(); }

template <class T> using Rows = std::vector<std::vector<T>>;

// A real from -1 to 1, or an integer below 65,536.
template <class T> T random_value() {
  static uint32_t x = 2463534242u;
  x ^= x << 13, x ^= x >> 17, x ^= x << 5;
  return std::is_floating_point_v<T> ? T(int32_t(x) / 2147483648.0) : T(x >> 16);
}

template <class T> std::vector<T> random_vector(size_t count) {
  std::vector<T> made(count);
  std::generate(made.begin(), made.end(), random_value<T>);
  return made;
}

template <class T> Rows<T> random_rows(size_t rows, size_t columns) {
  Rows<T> made(rows);
  for (auto &row : made) row = random_vector<T>(columns);
  return made;
}

template <class T> uint32_t digest(const T &value) {
  uint32_t sum = 0;
  for (size_t i = 0; i < sizeof value; i++) sum = (sum ^ reinterpret_cast<const uint8_t *>(&value)[i]) * 16777619;
  return sum;
}

template <class T> uint32_t digest(const std::vector<T> &values) {
  uint32_t sum = 0;
  for (const T &value : values) sum = (sum ^ digest(value)) * 16777619;
  return sum;
}
