// Adds two fields on a lattice of eight dimensions, in the index order of the Fortran that it came from.
#include "harness.h"

#define FOR(i, axis) for (int i = 0; i < n##axis; i++)

void add_fields(float *to, const float *from, float scale, const int *shape) {
  int n0 = shape[0], n1 = shape[1], n2 = shape[2], n3 = shape[3];
  int n4 = shape[4], n5 = shape[5], n6 = shape[6], n7 = shape[7];
#ifdef SWAPPED
  FOR(a, 0) FOR(b, 1) FOR(c, 2) FOR(d, 3) FOR(e, 4) FOR(f, 5) FOR(g, 6) FOR(h, 7) {
#else
  FOR(h, 7) FOR(g, 6) FOR(f, 5) FOR(e, 4) FOR(d, 3) FOR(c, 2) FOR(b, 1) FOR(a, 0) {
#endif
    int at = ((((((a * n1 + b) * n2 + c) * n3 + d) * n4 + e) * n5 + f) * n6 + g) * n7 + h;
    to[at] += scale * from[at];
  }
}

int shape[] = {6, 5, 5, 4, 5, 5, 6, 14};
float *to, *from;

void EXPORT(setup)(void) {
  int count = 1;
  for (int axis = 0; axis < 8; axis++) count *= shape[axis];
  to = REALS(float, count), from = REALS(float, count);
}
void EXPORT(run)(void) { add_fields(to, from, 0.5f, shape); }
