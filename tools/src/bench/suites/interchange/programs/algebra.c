NEST void gemm(float *c, const float *a, const float *b, int n, int m, int p, float alpha, float beta) {
#ifdef SWAPPED
  FOR(i, 0, n) {
    FOR(j, 0, m) c[i * m + j] *= beta;
    FOR(k, 0, p) FOR(j, 0, m) c[i * m + j] += alpha * a[i * p + k] * b[k * m + j];
  }
#else
  FOR(i, 0, n) FOR(j, 0, m) {
    c[i * m + j] *= beta;
    FOR(k, 0, p) c[i * m + j] += alpha * a[i * p + k] * b[k * m + j];
  }
#endif
}

NEST void transposed_product(double *y, const double *a, const double *x, size_t rows, size_t cols, size_t lda) {
#ifdef SWAPPED
  for (size_t j = 0; j < cols; j++) y[j] = 0;
  for (size_t i = 0; i < rows; i++) for (size_t j = 0; j < cols; j++) y[j] += a[i * lda + j] * x[i];
#else
  for (size_t j = 0; j < cols; j++) {
    double dot = 0;
    for (size_t i = 0; i < rows; i++) dot += a[i * lda + j] * x[i];
    y[j] = dot;
  }
#endif
}

NEST void rank_one(double *a, const double *x, const double *y, int rows, int cols) {
  LOOPS(FOR(j, 0, cols), FOR(i, 0, rows)) a[i * cols + j] += x[i] * y[j];
}

NEST void gram(double *g, const double *a, int rows, int n) {
#ifdef SWAPPED
  FOR(i, 0, n) {
    FOR(j, i, n) g[i * n + j] = 0;
    FOR(k, 0, rows) FOR(j, i, n) g[i * n + j] += a[k * n + i] * a[k * n + j];
  }
#else
  FOR(i, 0, n) FOR(j, i, n) {
    double sum = 0;
    FOR(k, 0, rows) sum += a[k * n + i] * a[k * n + j];
    g[i * n + j] = sum;
  }
#endif
}

NEST void eliminate(double *a, int n, int steps) {
  FOR(k, 0, steps) LOOPS(FOR(j, k + 1, n), FOR(i, k + 1, n)) a[i * n + j] -= a[i * n + k] * a[k * n + j] * 0.001;
}

NEST void upper_triangle(float *a, const float *b, int n) {
#ifdef SWAPPED
  FOR(i, 0, n) FOR(j, i, n)
#else
  FOR(j, 0, n) for (int i = 0; i <= j; i++)
#endif
    a[i * n + j] = 0.5f * (a[i * n + j] + b[i * n + j]);
}

typedef struct { int rows, cols; double *data; } Matrix;
NEST void add_matrices(Matrix *to, const Matrix *from) {
  LOOPS(FOR(j, 0, to->cols), FOR(i, 0, to->rows)) to->data[i * to->cols + j] += from->data[i * from->cols + j];
}

NEST void integer_product(int *c, const int *a, const int *b, int n, int m) {
#ifdef SWAPPED
  FOR(i, 0, m) FOR(k, 0, n) FOR(j, 0, n)
#else
  FOR(j, 0, n) FOR(k, 0, n) FOR(i, 0, m)
#endif
    c[i * n + j] += (u32)a[i * n + k] * b[k * n + j];
}

NEST void forward_solve(double *x, const double *l, int n, int m) {
#ifdef SWAPPED
  FOR(i, 1, n) FOR(k, 0, i) FOR(j, 0, m)
#else
  FOR(j, 0, m) FOR(i, 1, n) FOR(k, 0, i)
#endif
    x[i * m + j] -= l[i * n + k] * x[k * m + j] * 0.001;
}

Matrix matrices[2];
int algebra(int which) {
  int n = HIDDEN(SIDE), m = HIDDEN(SIDE);
  matrices[0] = (Matrix){n, m, A}, matrices[1] = (Matrix){n, m, B};
  switch (which) {
  case 0: gemm(A, B, C, HIDDEN(2), n, m, 0.001f, 0.5f); break;
  case 1: transposed_product(A, B, C, n, m, HIDDEN(SIDE)); break;
  case 2: rank_one(A, B, C, n, m); break;
  case 3: gram(A, B, HIDDEN(10000), HIDDEN(24)); break;
  case 4: eliminate(A, n, HIDDEN(2)); break;
  case 5: upper_triangle(A, B, HIDDEN(1400)); break;
  case 6: add_matrices(matrices + HIDDEN(0), matrices + HIDDEN(1)); break;
  case 7: integer_product(A, B, C, HIDDEN(64), HIDDEN(600)); break;
  case 8: forward_solve(A, B, HIDDEN(64), HIDDEN(1024)); break;
  }
  return 0;
}
