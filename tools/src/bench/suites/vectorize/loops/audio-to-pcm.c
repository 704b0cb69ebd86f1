// Float samples to 16 bits, with clipping.
#include "harness.h"

void to_pcm(int16_t *pcm, const float *samples, int count, float gain) {
  for (int i = 0; i < count; i++) {
    float value = samples[i] * gain * 32768.0f;
    if (value > 32767.0f) value = 32767.0f;
    if (value < -32768.0f) value = -32768.0f;
    pcm[i] = (int16_t)value;
  }
}

int count = 4801;
float *samples, gain = 1.1f;
int16_t *pcm;
void EXPORT(setup)(void) { pcm = ZEROS(int16_t, count), samples = REALS(float, count); }
void EXPORT(run)(void) { REPEAT(1500) to_pcm(pcm, samples, count, gain); }
