// Inputs for the programs in C. `checksum` covers every array that is made here.
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(#name))) name
// `left` counts the rounds down. The barrier keeps the compiler from merging them.
#define REPEAT(times) \
  _Pragma("clang loop unroll(disable)") \
  for (int left = (times); left > 0; ({ __asm__ volatile("" ::: "memory"); }), left--)

static struct {
  uint8_t *bytes;
  size_t size;
} arrays[8192];
static int array_count;

static inline uint32_t random_word(void) {
  static uint32_t x = 2463534242u;
  x ^= x << 13, x ^= x >> 17, x ^= x << 5;
  return x;
}

static inline void *zeros(size_t size) {
  arrays[array_count].size = size;
  return arrays[array_count++].bytes = calloc(size, 1);
}

// `value` may use the index `i`, and the earlier elements of `made`.
#define ARRAY(type, count, value) \
  ({ \
    size_t made_count = (count); \
    type *made = zeros(made_count * sizeof(type)); \
    for (size_t i = 0; i < made_count; i++) made[i] = (value); \
    made; \
  })
#define ZEROS(type, count) ((type *)zeros((count) * sizeof(type)))
#define INTEGERS(type, count) ARRAY(type, count, (type)random_word())
// From -1 to 1.
#define REALS(type, count) ARRAY(type, count, (int32_t)random_word() / (type)2147483648.0)
#define TEXT(count) ARRAY(char, count, "etaoin shrdlu ETAOIN, cmfwyp 19\n"[random_word() % 32])

uint32_t EXPORT(checksum)(void) {
  uint32_t sum = 0;
  for (int at = 0; at < array_count; at++)
    for (size_t i = 0; i < arrays[at].size; i++) sum = (sum ^ arrays[at].bytes[i]) * 16777619;
  return sum;
}
