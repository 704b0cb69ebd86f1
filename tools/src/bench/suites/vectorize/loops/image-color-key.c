// Draws a sprite's pixels, except those of the transparent colour.
#include "harness.h"

void draw(uint32_t *screen, const uint32_t *sprite, int count, uint32_t key) {
  for (int i = 0; i < count; i++)
    if (sprite[i] != key) screen[i] = sprite[i];
}

int count = 8191;
uint32_t *screen, *sprite, key = 0xff00ff;
void EXPORT(setup)(void) {
  screen = ZEROS(uint32_t, count), sprite = ARRAY(uint32_t, count, i % 97 < 30 ? key : random_word());
}
void EXPORT(run)(void) { REPEAT(2000) draw(screen, sprite, count, key); }
