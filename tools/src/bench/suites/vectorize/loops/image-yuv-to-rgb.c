// Planes of YCbCr to packed RGB, in fixed point.
#include "harness.h"

static uint8_t clip(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

void to_rgb(uint8_t *rgb, const uint8_t *y, const uint8_t *cb, const uint8_t *cr, int width) {
  for (int x = 0; x < width; x++) {
    int luma = 298 * (y[x] - 16) + 128, u = cb[x] - 128, v = cr[x] - 128;
    *rgb++ = clip((luma + 409 * v) >> 8);
    *rgb++ = clip((luma - 100 * u - 208 * v) >> 8);
    *rgb++ = clip((luma + 516 * u) >> 8);
  }
}

int width = 3841;
uint8_t *rgb, *planes;
void EXPORT(setup)(void) { rgb = ZEROS(uint8_t, 3 * width), planes = INTEGERS(uint8_t, 3 * width); }
void EXPORT(run)(void) { REPEAT(1000) to_rgb(rgb, planes, planes + width, planes + 2 * width, width); }
