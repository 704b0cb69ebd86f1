// Each program's last function holds all its nests, inlined, and runs the one that it is asked for. With -DSWAPPED the
// loops are in the order that a programmer who knew about caches would write, and every result is the same.
typedef unsigned char u8;
typedef unsigned u32;
typedef __SIZE_TYPE__ size_t;
#ifndef NEST
#define NEST static inline __attribute__((always_inline))
#endif
#define FOR(i, from, to) for (int i = (from); i < (to); i++)
#ifdef SWAPPED
#define LOOPS(outer, inner) inner outer
#else
#define LOOPS(outer, inner) outer inner
#endif

enum { SIDE = 1000, CELLS = SIDE * SIDE };
static _Alignas(64) union {
  double f64[CELLS];
  float f32[2 * CELLS];
  int i32[2 * CELLS];
  short i16[4 * CELLS];
  u8 bytes[8 * CELLS];
} arrays[4];

// Hides pointers and sizes from the compiler, as a library's caller would.
static void *volatile pointers[4] = {arrays, arrays + 1, arrays + 2, arrays + 3};
#define A pointers[0]
#define B pointers[1]
#define C pointers[2]
#define D pointers[3]
#define HIDDEN(n) ({ volatile int hidden = (n); hidden; })

// The bits spell numbers near 1 both as floats and as doubles.
void setup(void) {
  u32 x = 2463534242u, *words = A;
#pragma clang loop unroll(disable) vectorize(disable)
  for (u32 i = 0; i < sizeof arrays / 4; i++) {
    x ^= x << 13, x ^= x >> 17, x ^= x << 5;
    words[i] = 0x3f800000 | x >> 9;
  }
}

u32 checksum(void) {
  u32 sum = 0, *words = A;
#pragma clang loop unroll(disable) vectorize(disable)
  for (u32 i = 0; i < sizeof arrays / 4; i++) sum = sum * 31 + words[i];
  return sum;
}
