// Nests that clang unrolls, peels, versions and vectorizes in its several ways. build.sh compiles them.
#define FOR(i, from, to) for (int i = (from); i < (to); i++)

void update(float *a, const float *b, int rows, int cols) {
  FOR(j, 0, cols) FOR(i, 0, rows) a[i * cols + j] -= 0.25f * b[i * cols + j];
}

void running(unsigned *a, const unsigned *b, int rows, int cols) {
  FOR(j, 0, cols) FOR(i, 1, rows) a[i * cols + j] = a[(i - 1) * cols + j] * 3 + b[j];
}

void means(const float *a, float *b, unsigned rows, unsigned cols) {
  for (unsigned j = 0; j < cols; j++) {
    float sum = 0;
    for (unsigned i = 0; i < rows; i++) sum += a[i * cols + j];
    b[j] = sum / rows;
  }
}

void triangle(float *a, const float *b, int rows, int cols) {
  FOR(j, 0, cols) FOR(i, j, cols) a[i * cols + j] += b[i * cols + j];
}

unsigned total(const unsigned *a, const unsigned *b, int rows, int cols) {
  unsigned sum = 0;
  FOR(j, 0, cols) FOR(i, 0, rows) sum += a[i * cols + j] ^ b[i];
  return sum;
}

// Each store might change `size`, so the compiler loads it again and passes it around the loops.
static struct { unsigned rows, cols; } size;

__attribute__((noinline)) static void brighten(unsigned char *a) {
  for (unsigned j = 0; j < size.cols; j++)
    for (unsigned i = 0; i < size.rows; i++) a[i * size.cols + j] += 3;
}

void reloaded(unsigned char *a, void **b, int rows, int cols) {
  *b = &size;
  size.rows = rows;
  size.cols = cols;
  brighten(a);
}

void pooled(float *a, const float *b, int rows, int cols) {
  FOR(j, 0, cols) FOR(i, 0, rows) {
    float most = -1;
    FOR(x, 0, 2) FOR(y, 0, 2) if (b[(2 * i + y) * 2 * cols + 2 * j + x] > most) most = b[(2 * i + y) * 2 * cols + 2 * j + x];
    a[i * cols + j] = most;
  }
}

void mirrored(float *a, const float *b, int rows, int cols) {
  FOR(j, 0, cols) FOR(i, 0, rows) a[i * cols + j] = b[__builtin_abs(i - 1) * cols + j];
}

void product(float *a, const float *b, int rows, int cols) {
  FOR(i, 0, rows) FOR(j, 0, cols) FOR(k, 0, cols) a[i * cols + j] += b[i * cols + k] * b[k * cols + j];
}
