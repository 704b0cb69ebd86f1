// Everyday loops that a compiler or a programmer unrolls. With -DIDEAL and -fno-unroll-loops each is one plain loop.
// A kernel NAME is exported with `run_NAME`, which calls it for every count up to 300.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;

#ifdef IDEAL
#define UNROLL(how)
#else
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(how) PRAGMA(clang loop how)
#endif

#ifdef KERNELS_ALONE
#define KERNEL(result, name, A, B) result name(A *a, const B *b, const B *c, int n)
#else
enum { WORDS = 4096 };
static u32 first[WORDS], second[WORDS], third[WORDS];

void setup(void) {
  u32 seed = 1;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < WORDS; i++) {
    seed = seed * 1664525u + 1013904223u;
    // Also a float near 1.
    first[i] = second[WORDS - 1 - i] = third[i ^ 5] = 0x3f000000 | seed >> 8;
  }
}

#define KERNEL(result, name, A, B)                                                                    \
  __attribute__((noinline)) result name(A *a, const B *b, const B *c, int n);                         \
  u32 run_##name(void) {                                                                              \
    u32 total = 0;                                                                                    \
    for (volatile int n = 0; n <= 300; n++) total += name((A *)first, (B *)second, (B *)third, n) > 9; \
    return total;                                                                                     \
  }                                                                                                   \
  result name(A *a, const B *b, const B *c, int n)
#endif

KERNEL(int, sum, int, int) {
  u32 total = 0;
  for (int i = 0; i < n; i++) total += b[i];
  return total;
}

KERNEL(int, maximum, int, short) {
  int best = -32768;
  for (int i = 0; i < n; i++) best = b[i] > best ? b[i] : best;
  return best;
}

KERNEL(int, scale, float, float) {
  for (int i = 0; i < n; i++) a[i] = b[i] * 0.75f + c[i];
  return 0;
}

KERNEL(int, xor_bytes, u8, u8) {
  while (n--) *a++ = *b++ ^ *c++;
  return 0;
}

KERNEL(int, copy_backwards, u32, u32) {
  for (int i = n - 1; i >= 0; i--) a[i + 1] = b[i];
  return 0;
}

KERNEL(int, prefix_sums, u32, u32) {
  for (int i = 1; i < n; i++) a[i] = a[i - 1] + b[i];
  return 0;
}

KERNEL(int, histogram, u32, u8) {
  for (const u8 *end = b + n; b != end; b++) a[*b]++;
  return 0;
}

KERNEL(u32, crc, u32, u8) {
  u32 crc = ~0u;
  for (int i = 0; i < n; i++) crc = a[(crc ^ b[i]) & 255] ^ crc >> 8;
  return ~crc;
}

KERNEL(u32, crc_bits, u32, u8) {
  u32 crc = ~0u;
  for (int i = 0; i < n; i++) {
    crc ^= b[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return crc;
}

KERNEL(u32, adler, u32, u8) {
  u32 low = 1, high = 0;
  for (int i = 0; i < n; i++) high += low += b[i];
  return high % 65521 << 16 | low % 65521;
}

KERNEL(double, horner, double, float) {
  double value = 0;
  for (int i = n; i > 0; i--) value = value * 0.5 + b[i - 1];
  return value;
}

KERNEL(int, smooth, int, int) {
  int left = b[0], middle = b[1];
  for (int i = 0; i < n; i++) {
    int right = b[i + 2];
    a[i] = (left >> 2) + (middle >> 1) + (right >> 2);
    left = middle, middle = right;
  }
  return 0;
}

KERNEL(u32, add_with_carry, u32, u32) {
  u64 carry = 0;
  for (int i = 0; i < n; i++) {
    carry += (u64)b[i] + c[i];
    a[i] = carry;
    carry >>= 32;
  }
  return carry;
}

KERNEL(int, filter, u8, u8) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (b[i] > 100) a[kept++] = b[i];
  return kept;
}

KERNEL(int, interleave, u16, u16) {
  for (int i = 0; i < n; i++) a[2 * i] = b[i], a[2 * i + 1] = c[i];
  return 0;
}

KERNEL(int, column, u32, u32) {
  int stride = (c[0] & 7) + 1;
  for (int i = 0; i < n; i++) a[i] = b[i * stride];
  return 0;
}

KERNEL(int, matrix_vector, float, float) {
  int size = n / 8;
  for (int row = 0; row < size; row++) {
    float total = 0;
    for (int i = 0; i < size; i++) total += b[row * size + i] * c[i];
    a[row] = total;
  }
  return 0;
}

KERNEL(int, reverse, u16, u16) {
  for (int i = 0; i < n / 2; i++) {
    u16 kept = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = kept;
  }
  return 0;
}

KERNEL(u64, hash_words, u64, u32) {
  u64 hash = 5381;
  for (u64 i = 0; i < (u32)n; i++) hash = hash * 33 ^ b[i];
  return hash;
}

KERNEL(u32, split_sums, u32, u32) {
  u32 even = 0, odd = 0;
  int i = 0;
#ifndef IDEAL
  for (; i + 1 < n; i += 2) even += b[i] * c[i], odd += b[i + 1] * c[i + 1];
#endif
  for (; i < n; i++) even += b[i] * c[i];
  return even + odd;
}

KERNEL(int, by_hand, u32, u32) {
#ifndef IDEAL
  for (; n >= 4; n -= 4, a += 4, b += 4) a[0] += b[0], a[1] += b[1], a[2] += b[2], a[3] += b[3];
#endif
  for (; n > 0; n--) *a++ += *b++;
  return 0;
}

KERNEL(int, find, u8, u8) {
  UNROLL(unroll_count(4))
  for (int i = 0; i < n; i++)
    if (b[i] == c[i]) return i;
  return -1;
}

KERNEL(int, fixed_count, int, short) {
  for (int i = 0; i < 1000; i++) a[i] = b[i] * n;
  return 0;
}

KERNEL(int, transpose, short, short) {
  for (int row = 0; row < 8; row++)
    for (int i = 0; i < 8; i++) a[8 * i + row] = b[8 * row + i];
  return 0;
}

KERNEL(int, multiply_4x4, float, float) {
  for (int row = 0; row < 4; row++)
    for (int i = 0; i < 4; i++) {
      float total = 0;
      for (int k = 0; k < 4; k++) total += b[4 * row + k] * c[4 * k + i];
      a[4 * row + i] = total;
    }
  return 0;
}

KERNEL(int, differences, u8, u8) {
  int total = 0;
  for (int i = 0; i < 16; i++) total += __builtin_abs(b[i] - c[i]);
  return total;
}

KERNEL(int, equal_16, u8, u8) {
  for (int i = 0; i < 16; i++)
    if (b[i] != c[i]) return 0;
  return 10;
}

KERNEL(int, to_hex, u8, u8) {
  for (int i = 0; i < 8; i++) a[i] = "0123456789abcdef"[(u32)n * 2654435761u >> (28 - 4 * i) & 15];
  return 0;
}

KERNEL(int, store_big_endian, u8, u32) {
  for (int i = 0; i < 8; i++) {
    u32 word = b[i];
    a[4 * i] = word >> 24, a[4 * i + 1] = word >> 16, a[4 * i + 2] = word >> 8, a[4 * i + 3] = word;
  }
  return 0;
}

KERNEL(u32, tea_rounds, u32, u32) {
  u32 x = a[0], y = n, key = 0;
  for (int round = 0; round < 8; round++) {
    key += 0x9e3779b9;
    x += ((y << 4) + b[0]) ^ (y + key) ^ ((y >> 5) + b[1]);
    y += ((x << 4) + b[2]) ^ (x + key) ^ ((x >> 5) + b[3]);
  }
  a[0] = x;
  return y;
}

KERNEL(int, two_ways, u32, u32) {
  UNROLL(unroll_count(4))
  for (int i = 0; i < n; i++)
    if (b[i] & 1) a[2 * i] = c[i];
    else a[2 * i + 1] += b[i];
  return 0;
}

KERNEL(int, cap_12, int, int) {
  UNROLL(unroll(full))
  for (int i = 0; i < 12; i++)
    if (b[i] > c[i]) a[i] = n;
  return 0;
}

KERNEL(int, repeating_key, u8, u8) {
  for (int i = 0; i < n; i++) a[i] ^= b[i & 15];
  return 0;
}

KERNEL(int, by_switch, u32, u32) {
  u32 left = n & 0xffff;
#ifdef IDEAL
  while (left--) *a++ ^= *b++;
#else
  for (u32 fours = left / 4; fours > 0; fours--, a += 4, b += 4) a[0] ^= b[0], a[1] ^= b[1], a[2] ^= b[2], a[3] ^= b[3];
  switch (left & 3) {
    case 3: *a++ ^= *b++;
    case 2: *a++ ^= *b++;
    case 1: *a++ ^= *b++;
  }
#endif
  return 0;
}

KERNEL(int, count_up, int, int) {
  for (int i = 0; i < n; i++) a[i] = n + i;
  return 0;
}
