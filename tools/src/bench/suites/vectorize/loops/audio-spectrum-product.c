// Multiplies two spectra of complex numbers, and adds to a third.
#include "harness.h"

typedef struct {
  float re, im;
} complex_t;

void multiply_add(complex_t *sum, const complex_t *a, const complex_t *b, int bins) {
  for (int k = 0; k < bins; k++) {
    float re = a[k].re * b[k].re - a[k].im * b[k].im;
    float im = a[k].re * b[k].im + a[k].im * b[k].re;
    sum[k].re += re;
    sum[k].im += im;
  }
}

int bins = 1025;
complex_t *sum, *a, *b;
void EXPORT(setup)(void) {
  sum = ZEROS(complex_t, bins), a = (complex_t *)REALS(float, 2 * bins), b = (complex_t *)REALS(float, 2 * bins);
}
void EXPORT(run)(void) { REPEAT(8000) multiply_add(sum, a, b, bins); }
