// A filter in Q15: a short dot product for each sample.
#include "harness.h"

void fir(int16_t *out, const int16_t *in, const int16_t *taps, int count, int order) {
  for (int i = 0; i < count; i++) {
    int32_t sum = 1 << 14;
    for (int k = 0; k < order; k++) sum += in[i + k] * taps[k];
    out[i] = sum >> 15;
  }
}

int count = 960, order = 48;
int16_t *out, *in, *taps;
void EXPORT(setup)(void) {
  out = ZEROS(int16_t, count), in = INTEGERS(int16_t, count + order);
  taps = ARRAY(int16_t, order, (int)(random_word() % 2000) - 1000);
}
void EXPORT(run)(void) { REPEAT(500) fir(out, in, taps, count, order); }
