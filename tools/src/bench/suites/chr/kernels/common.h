// Each kernel defines `sample`, which makes one word of input, and `kernel`. With -DMERGED it is written as by someone
// who knows the biases.
typedef unsigned u32;
#define LIKELY(condition) __builtin_expect(condition, 1)
#define OUT_OF_LINE __attribute__((noinline))

enum { COUNT = 2048 };
static u32 input[COUNT + 8], oddities;

static u32 random32(void) {
  static u32 x = 2463534242u;
  x ^= x << 13, x ^= x >> 17, x ^= x << 5;
  return x;
}
static int rarely(void) { return random32() % 1500 == 0; }
OUT_OF_LINE static u32 odd(u32 x) { return ++oddities + x * 5; }

static u32 sample(int position);
OUT_OF_LINE u32 kernel(const u32 *words, u32 count);

void setup(void) {
  for (int i = 0; i < COUNT + 8; i++) input[i] = sample(i);
}
u32 run(void) {
  volatile u32 count = COUNT;
  u32 total = 0;
  for (int round = 0; round < 4000; round++) total += kernel(input, count);
  return total + oddities;
}
