// A plane rotation of two vectors, unrolled by hand as old libraries do.
#include "harness.h"

void rotate(double *x, double *y, int n, double c, double s) {
  int i = 0;
  for (; i + 1 < n; i += 2) {
    double x0 = x[i], x1 = x[i + 1], y0 = y[i], y1 = y[i + 1];
    x[i] = c * x0 + s * y0, x[i + 1] = c * x1 + s * y1;
    y[i] = c * y0 - s * x0, y[i + 1] = c * y1 - s * x1;
  }
  if (i < n) {
    double last = x[i];
    x[i] = c * last + s * y[i], y[i] = c * y[i] - s * last;
  }
}

int n = 1501;
double *x, *y, c = 0.8, s = 0.6;
void EXPORT(setup)(void) { x = REALS(double, n), y = REALS(double, n); }
void EXPORT(run)(void) { REPEAT(8000) rotate(x, y, n, c, s); }
