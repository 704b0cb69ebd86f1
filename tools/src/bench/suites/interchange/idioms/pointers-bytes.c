// Inverts an image through its row pointers, as image decoders hand them out. A byte store may alias the pointers.
#include "harness.h"

struct image {
  int width, height, channels;
  uint8_t **rows;
};

void invert(struct image *image) {
#ifdef SWAPPED
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
#else
  for (int x = 0; x < image->width; x++)
    for (int y = 0; y < image->height; y++)
#endif
    {
      uint8_t *pixel = &image->rows[y][x * image->channels];
      pixel[0] = 255 - pixel[0], pixel[1] = 255 - pixel[1], pixel[2] = 255 - pixel[2];
    }
}

struct image image = {1920, 1600, 4};

void EXPORT(setup)(void) {
  image.rows = malloc(image.height * sizeof *image.rows);
  for (int y = image.height; y-- > 0;) image.rows[y] = INTEGERS(uint8_t, image.width * image.channels);
}
void EXPORT(run)(void) { invert(&image); }
