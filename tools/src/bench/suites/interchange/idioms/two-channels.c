// Mixes a track into another, one stereo channel after the other. The outer loop has two trips.
#include "harness.h"

void mix(float *out, const float *in, const float gain[2], int frames) {
#ifdef SWAPPED
  for (int i = 0; i < frames; i++)
    for (int channel = 0; channel < 2; channel++)
#else
  for (int channel = 0; channel < 2; channel++)
    for (int i = 0; i < frames; i++)
#endif
      out[2 * i + channel] += gain[channel] * in[2 * i + channel];
}

int frames = 4000000;
float *out, *in, *gain;
void EXPORT(setup)(void) { out = REALS(float, 2 * frames), in = REALS(float, 2 * frames), gain = REALS(float, 2); }
void EXPORT(run)(void) { mix(out, in, gain, frames); }
