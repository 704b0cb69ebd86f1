// Multiplies the colours of RGBA pixels by their alpha.
#include "harness.h"

void premultiply(uint8_t *to, const uint8_t *from, int pixels) {
  for (; pixels > 0; pixels--, to += 4, from += 4) {
    unsigned alpha = from[3];
    to[0] = (from[0] * alpha + 127) / 255;
    to[1] = (from[1] * alpha + 127) / 255;
    to[2] = (from[2] * alpha + 127) / 255;
    to[3] = alpha;
  }
}

int pixels = 4099;
uint8_t *to, *from;
void EXPORT(setup)(void) { to = ZEROS(uint8_t, 4 * pixels), from = INTEGERS(uint8_t, 4 * pixels); }
void EXPORT(run)(void) { REPEAT(1500) premultiply(to, from, pixels); }
