// One sweep of a five-point stencil over vectors of rows.
#include "harness.hpp"

void relax(Rows<float> &next, const Rows<float> &grid) {
#ifdef SWAPPED
  for (size_t y = 1; y + 1 < grid.size(); ++y)
    for (size_t x = 1; x + 1 < grid[0].size(); ++x)
#else
  for (size_t x = 1; x + 1 < grid[0].size(); ++x)
    for (size_t y = 1; y + 1 < grid.size(); ++y)
#endif
      next[y][x] = 0.25f * (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]);
}

Rows<float> grid, next;
void EXPORT(setup)() { grid = random_rows<float>(1800, 1500), next = grid; }
void EXPORT(run)() { relax(next, grid); }
uint32_t EXPORT(checksum)() { return digest(next); }
