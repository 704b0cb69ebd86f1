// Goes in front of a nest, which defines `kernel` on four arrays of n by n elements. `m` is at most `n`, and bounds the loops
// that would make a large size take minutes. With -DN and -DM the compiler knows both.
typedef unsigned char u8;
typedef unsigned u32;
typedef T *array;

#define FOR(i, from, to) for (int i = (from); i < (to); i++)
#define AT(matrix, row, column) matrix[(row) * n + (column)]
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define PLAINLY _Pragma("clang loop unroll(disable) vectorize(disable)")
#ifdef N
enum { n = N, m = M };
#define FEW(count) (count)
#define KERNEL __attribute__((noinline)) void kernel(int unused_n, int unused_m, array a, array b, array c, array d)
#else
static volatile int zero;
#define FEW(count) (zero + MIN(m, count))
#define KERNEL __attribute__((noinline)) void kernel(int n, int m, array a, array b, array c, array d)
#endif

#ifdef MOVED
// Never called. It moves the machine code that follows by about half a cache line.
int moved(int x) { return x * x + 1; }
#endif

KERNEL;
extern u8 __heap_base;
static array volatile arrays[4];
static volatile int size, count;

static int cells(void) { return (size + 1) * (size + 1) + 37; }

// The diagonals are heavy, so that factorizations stay finite.
void setup(int new_size, int new_count) {
  size = new_size, count = new_count;
  array all = (array)&__heap_base;
  int pages = (u32)(all + 4 * cells()) / 65536 + 1 - __builtin_wasm_memory_size(0);
  if (pages > 0) __builtin_wasm_memory_grow(0, pages);
  u32 x = 2463534242u;
  PLAINLY for (int at = 4 * cells(); at-- > 0;) {
    x ^= x << 13, x ^= x >> 17, x ^= x << 5;
    all[at] = (T)0.5 ? (T)((x >> 8) / 16777216.0) : (T)(x % 100);
  }
  PLAINLY FOR(at, 0, 4) arrays[at] = all + at * cells();
  PLAINLY FOR(at, 0, size) arrays[0][at * (size + 1)] += size;
}

void run(int times) {
  PLAINLY while (times-- > 0) kernel(size, count, arrays[0], arrays[1], arrays[2], arrays[3]);
}

u32 checksum(void) {
  u32 sum = 0, *words = (u32 *)arrays[0];
  PLAINLY for (int left = cells() * sizeof(T); left > 0; left--) sum = sum * 31 + *words++;
  return sum;
}
