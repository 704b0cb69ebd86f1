// Running sums down the columns of an image whose rows are allocated one by one.
#include "harness.h"

void integrate(uint32_t **sums, uint8_t **image, int width, int height) {
#ifdef SWAPPED
  for (int y = 1; y < height; y++)
    for (int x = 0; x < width; x++)
#else
  for (int x = 0; x < width; x++)
    for (int y = 1; y < height; y++)
#endif
      sums[y][x] = sums[y - 1][x] + image[y][x];
}

int width = 1920, height = 1440;
uint32_t **sums;
uint8_t **image;

void EXPORT(setup)(void) {
  sums = malloc(height * sizeof *sums), image = malloc(height * sizeof *image);
  for (int y = 0; y < height; y++) sums[y] = ZEROS(uint32_t, width), image[y] = INTEGERS(uint8_t, width);
}
void EXPORT(run)(void) { integrate(sums, image, width, height); }
