// A step of conjugate gradients: two updates that lanes can make, and a float sum that must keep its order.
#include "harness.h"

float step(float *x, float *residual, const float *direction, const float *product, int count, float alpha) {
  float norm = 0;
  for (int i = 0; i < count; i++) {
    x[i] += alpha * direction[i];
    residual[i] -= alpha * product[i];
    norm += residual[i] * residual[i];
  }
  return norm;
}

int count = 2003;
float *x, *residual, *direction, *product, norm;
void EXPORT(setup)(void) {
  x = ZEROS(float, count), residual = REALS(float, count), direction = REALS(float, count), product = REALS(float, count);
}
float EXPORT(run)(void) {
  REPEAT(4000) norm = step(x, residual, direction, product, count, 0.001f);
  return norm;
}
