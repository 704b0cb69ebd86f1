// Writes a row backwards.
#include "harness.h"

void mirror(uint8_t *to, const uint8_t *from, int width) {
  for (int x = width - 1; x >= 0; x--) *to++ = from[x];
}

int width = 12007;
uint8_t *to, *from;
void EXPORT(setup)(void) { to = ZEROS(uint8_t, width), from = INTEGERS(uint8_t, width); }
void EXPORT(run)(void) { REPEAT(2000) mirror(to, from, width); }
