// A rank-one update of a matrix whose row pointers were exchanged by pivoting, so they are in no order.
#include "harness.h"

void update(double **a, const double *u, const double *v, int n) {
#ifdef SWAPPED
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
#else
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
#endif
      a[i][j] -= u[i] * v[j];
}

int n = 1700;
double **a, *u, *v;

void EXPORT(setup)(void) {
  double *cells = REALS(double, n * n);
  a = malloc(n * sizeof *a), u = REALS(double, n), v = REALS(double, n);
  for (int i = 0; i < n; i++) {
    int other = random_word() % (i + 1);
    a[i] = cells + i * n;
    double *row = a[other];
    a[other] = a[i], a[i] = row;
  }
}
void EXPORT(run)(void) { update(a, u, v, n); }
