// Samples that were stored as differences.
#include "harness.h"

__attribute__((noinline)) void undo_deltas(int16_t *samples, const int8_t *deltas, size_t count) {
  int16_t sample = 0;
  for (size_t i = 0; i < count; i++) samples[i] = sample += deltas[i];
}

int16_t *samples;
int8_t *deltas;
void EXPORT(setup)(void) { samples = ZEROS(int16_t, 5003), deltas = INTEGERS(int8_t, 5003); }
void EXPORT(run)(void) { REPEAT(3000) undo_deltas(samples, deltas, 5003 - left % 3); }
