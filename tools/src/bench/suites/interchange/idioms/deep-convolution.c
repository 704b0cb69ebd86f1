// A convolution layer as its formula reads: seven loops, with every size known only at run time.
#include "harness.h"

#define FOR(i, count) for (int i = 0; i < (count); i++)

void convolve(float *out, const float *in, const float *weights, int batch, int size, int inputs, int outputs, int k) {
  int side = size - k + 1;
#ifdef SWAPPED
  FOR(n, batch) FOR(y, side) FOR(x, side) FOR(ky, k) FOR(kx, k) FOR(c, inputs) FOR(o, outputs)
#else
  FOR(n, batch) FOR(o, outputs) FOR(y, side) FOR(x, side) FOR(ky, k) FOR(kx, k) FOR(c, inputs)
#endif
    out[((n * side + y) * side + x) * outputs + o] +=
        in[((n * size + y + ky) * size + x + kx) * inputs + c] * weights[((ky * k + kx) * inputs + c) * outputs + o];
}

int batch = 2, size = 5, inputs = 192, outputs = 256, k = 3;
float *out, *in, *weights;

void EXPORT(setup)(void) {
  in = REALS(float, batch * size * size * inputs), out = ZEROS(float, batch * size * size * outputs);
  weights = REALS(float, k * k * inputs * outputs);
}
void EXPORT(run)(void) { convolve(out, in, weights, batch, size, inputs, outputs, k); }
