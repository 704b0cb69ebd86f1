// Refills a Mersenne Twister's state, in place.
#include "harness.h"

enum { N = 624, M = 397 };

static uint32_t twist(uint32_t high, uint32_t low) {
  uint32_t y = (high & 0x80000000) | (low & 0x7fffffff);
  return y >> 1 ^ (y & 1 ? 0x9908b0df : 0);
}

void refill(uint32_t *state) {
  int i = 0;
  for (; i < N - M; i++) state[i] = state[i + M] ^ twist(state[i], state[i + 1]);
  for (; i < N - 1; i++) state[i] = state[i + M - N] ^ twist(state[i], state[i + 1]);
  state[N - 1] = state[M - 1] ^ twist(state[N - 1], state[0]);
}

uint32_t *state;
void EXPORT(setup)(void) { state = INTEGERS(uint32_t, N); }
void EXPORT(run)(void) { REPEAT(20000) refill(state); }
