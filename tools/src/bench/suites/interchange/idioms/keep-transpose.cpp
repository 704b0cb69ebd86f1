// One side walks down a column in either order, so a swap gains nothing.
#include "harness.hpp"

void transpose(Rows<int> &to, const Rows<int> &from) {
  for (size_t i = 0; i < to.size(); ++i)
    for (size_t j = 0; j < from.size(); ++j) to[i][j] = from[j][i];
}

Rows<int> from, to;
void EXPORT(setup)() { from = random_rows<int>(1700, 1700), to = from; }
void EXPORT(run)() { transpose(to, from); }
uint32_t EXPORT(checksum)() { return digest(to); }
