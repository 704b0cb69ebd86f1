// Each cell reads the one below and to its left, so a swap would change the result.
#include "harness.h"

void shear(int **grid, int width, int height) {
  for (int x = 1; x < width; x++)
    for (int y = 0; y < height - 1; y++) grid[y][x] ^= grid[y + 1][x - 1];
}

int width = 1500, height = 1800;
int **grid;

void EXPORT(setup)(void) {
  grid = malloc(height * sizeof *grid);
  for (int y = 0; y < height; y++) grid[y] = INTEGERS(int, width);
}
void EXPORT(run)(void) { shear(grid, width, height); }
