// A recursive filter: each sample needs the two before it.
#include "harness.h"

void biquad(float *out, const float *in, int count, const float *k) {
  float z1 = 0, z2 = 0;
  for (int i = 0; i < count; i++) {
    float y = k[0] * in[i] + z1;
    z1 = k[1] * in[i] - k[3] * y + z2;
    z2 = k[2] * in[i] - k[4] * y;
    out[i] = y;
  }
}

int count = 4800;
float *out, *in, k[] = {0.2f, 0.4f, 0.2f, -0.4f, 0.2f};
void EXPORT(setup)(void) { out = ZEROS(float, count), in = REALS(float, count); }
void EXPORT(run)(void) { REPEAT(800) biquad(out, in, count, k); }
