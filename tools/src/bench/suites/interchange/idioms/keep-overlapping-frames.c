// The rows are frames of one signal that overlap by half, so a swap would reorder the sums of a sample.
#include "harness.h"

void overlap_add(float **frames, const float *window, const float *levels, int count, int length) {
  for (int i = 0; i < length; i++)
    for (int f = 0; f < count; f++) frames[f][i] += window[i] * levels[f];
}

int count = 3000, length = 1000;
float **frames, *window, *levels;

void EXPORT(setup)(void) {
  float *signal = REALS(float, (count + 1) * length / 2);
  frames = malloc(count * sizeof *frames), window = REALS(float, length), levels = REALS(float, count);
  for (int f = 0; f < count; f++) frames[f] = signal + f * length / 2;
}
void EXPORT(run)(void) { overlap_add(frames, window, levels, count, length); }
