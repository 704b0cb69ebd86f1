// A dot product of signed bytes with unsigned ones that have a zero point.
#include "harness.h"

int32_t dot(const int8_t *weights, const uint8_t *inputs, int count, uint8_t zero_point) {
  int32_t sum = 0;
  for (int i = 0; i < count; i++) sum += weights[i] * (inputs[i] - zero_point);
  return sum;
}

int count = 4100;
int8_t *weights;
uint8_t *inputs, zero_point = 119;
void EXPORT(setup)(void) { weights = INTEGERS(int8_t, count), inputs = INTEGERS(uint8_t, count); }
uint32_t EXPORT(run)(void) {
  uint32_t sum = 0;
  REPEAT(6000) sum = 31 * sum + dot(weights, inputs, count, zero_point);
  return sum;
}
