// Keeps every `factor`th sample in each direction.
#include "harness.h"

void decimate(float *to, const float *from, int width, int height, int factor) {
#ifdef SWAPPED
  for (int y = 0; y < height / factor; y++)
    for (int x = 0; x < width / factor; x++)
#else
  for (int x = 0; x < width / factor; x++)
    for (int y = 0; y < height / factor; y++)
#endif
      to[y * (width / factor) + x] = from[y * factor * width + x * factor];
}

int width = 3001, height = 2801, factor = 2;
float *to, *from;
void EXPORT(setup)(void) { from = REALS(float, width * height), to = ZEROS(float, width * height / 4); }
void EXPORT(run)(void) { decimate(to, from, width, height, factor); }
