// Sums the real and imaginary parts of each column of complex numbers. The middle loop has two trips.
#include "harness.h"

void column_sums(double *sums, const double *z, int rows, int columns) {
#ifdef SWAPPED
  for (int j = 0; j < 2 * columns; j++) sums[j] = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      for (int part = 0; part < 2; part++) sums[2 * j + part] += z[2 * (i * columns + j) + part];
#else
  for (int j = 0; j < columns; j++)
    for (int part = 0; part < 2; part++) {
      double sum = 0;
      for (int i = 0; i < rows; i++) sum += z[2 * (i * columns + j) + part];
      sums[2 * j + part] = sum;
    }
#endif
}

int rows = 2200, columns = 900;
double *sums, *z;
void EXPORT(setup)(void) { z = REALS(double, 2 * rows * columns), sums = ZEROS(double, 2 * columns); }
void EXPORT(run)(void) { column_sums(sums, z, rows, columns); }
