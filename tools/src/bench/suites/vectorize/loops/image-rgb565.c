// Packs 32-bit pixels into 16 bits.
#include "harness.h"

void pack(uint16_t *out, const uint32_t *in, unsigned count) {
  while (count--) {
    uint32_t pixel = *in++;
    *out++ = (pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x001f);
  }
}

unsigned count = 8003;
uint16_t *out;
uint32_t *in;
void EXPORT(setup)(void) { out = ZEROS(uint16_t, count), in = INTEGERS(uint32_t, count); }
void EXPORT(run)(void) { REPEAT(1500) pack(out, in, count); }
