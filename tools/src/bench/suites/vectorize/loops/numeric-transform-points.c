// Applies a 4 by 4 matrix to points. The four rows are like lanes.
#include "harness.h"

typedef struct {
  float x, y, z, w;
} vec4;

static vec4 transform(const float *m, vec4 v) {
  return (vec4){m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12] * v.w, m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13] * v.w,
                m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14] * v.w, m[3] * v.x + m[7] * v.y + m[11] * v.z + m[15] * v.w};
}

void transform_all(vec4 *out, const vec4 *in, const float *matrix, int count) {
  for (int i = 0; i < count; i++) out[i] = transform(matrix, in[i]);
}

int count = 1001;
vec4 *out, *in;
float *matrix;
void EXPORT(setup)(void) {
  out = ZEROS(vec4, count), in = (vec4 *)REALS(float, 4 * count), matrix = REALS(float, 16);
}
void EXPORT(run)(void) { REPEAT(3000) transform_all(out, in, matrix, count); }
