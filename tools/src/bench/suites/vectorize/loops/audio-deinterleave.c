// Splits 16-bit stereo into two channels of floats.
#include "harness.h"

void split(float *left, float *right, const int16_t *stereo, size_t frames) {
  for (size_t i = 0; i < frames; i++) {
    left[i] = stereo[2 * i] / 32768.0f;
    right[i] = stereo[2 * i + 1] / 32768.0f;
  }
}

size_t frames = 4410;
float *first, *second;
int16_t *stereo;
void EXPORT(setup)(void) {
  first = ZEROS(float, frames), second = ZEROS(float, frames), stereo = INTEGERS(int16_t, 2 * frames);
}
void EXPORT(run)(void) { REPEAT(2000) split(first, second, stereo, frames); }
