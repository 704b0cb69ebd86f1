// A linear fade, which uses the counter as a value.
#include "harness.h"

void fade_in(float *out, const float *in, int count) {
  float step = 1.0f / count;
  for (int i = 0; i < count; i++) out[i] = in[i] * (i * step);
}

int count = 4411;
float *out, *in;
void EXPORT(setup)(void) { out = ZEROS(float, count), in = REALS(float, count); }
void EXPORT(run)(void) { REPEAT(3000) fade_in(out, in, count); }
