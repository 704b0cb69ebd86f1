NEST void jacobi(double *a, double *b, int n, int steps) {
  FOR(t, 0, steps) {
    LOOPS(FOR(j, 1, n - 1), FOR(i, 1, n - 1))
      b[i * n + j] = 0.25 * (a[i * n + j - 1] + a[i * n + j + 1] + a[(i - 1) * n + j] + a[(i + 1) * n + j]);
    LOOPS(FOR(j, 1, n - 1), FOR(i, 1, n - 1)) a[i * n + j] = 0.5 * (a[i * n + j] + b[i * n + j]);
  }
}

NEST void seidel(float *u, int rows, int cols) {
  LOOPS(FOR(j, 1, cols - 1), FOR(i, 1, rows - 1)) {
    int at = i * cols + j;
    u[at] = 0.25f * (u[at - 1] + u[at + 1] + u[at - cols] + u[at + cols]);
  }
}

NEST void heat(float *out, const float *in, int nx, int ny, int nz) {
#ifdef SWAPPED
  FOR(z, 1, nz - 1) FOR(y, 1, ny - 1) FOR(x, 1, nx - 1) {
#else
  FOR(x, 1, nx - 1) FOR(y, 1, ny - 1) FOR(z, 1, nz - 1) {
#endif
    int at = (z * ny + y) * nx + x;
    out[at] = in[at] + 0.1f * (in[at - 1] + in[at + 1] + in[at - nx] + in[at + nx] + in[at - nx * ny] + in[at + nx * ny]);
  }
}

NEST void fields(float (*ex)[1024], float (*ey)[1024], const float (*hz)[1024], int n) {
  LOOPS(FOR(j, 1, 1024), FOR(i, 1, n)) {
    ey[i][j] -= 0.5f * (hz[i][j] - hz[i - 1][j]);
    ex[i][j] -= 0.5f * (hz[i][j] - hz[i][j - 1]);
  }
}

NEST void back_sweep(double *v, const double *p, const double *q, int rows, int cols) {
  LOOPS(FOR(j, 0, cols), for (int i = rows - 2; i >= 0; i--))
    v[i * cols + j] = p[i * cols + j] * v[(i + 1) * cols + j] * 0.25 + q[i * cols + j];
}

NEST void cheapest_path(int *cost, const u8 *step, int rows, int cols) {
  LOOPS(FOR(j, 1, cols), FOR(i, 1, rows)) {
    int up = cost[(i - 1) * cols + j], left = cost[i * cols + j - 1];
    cost[i * cols + j] = (up < left ? up : left) + step[i * cols + j];
  }
}

NEST void smooth_in_time(float *state, int steps, int cells, float rate) {
  LOOPS(for (float *column = state; column != state + cells; column++), FOR(t, 2, steps))
    column[t * cells] += rate * (column[(t - 1) * cells] - column[(t - 2) * cells]);
}

NEST void masked_wave(float *next, const float *now, const u8 *wall, int w, int h) {
  LOOPS(FOR(x, 1, w - 1), FOR(y, 1, h - 1)) {
    int at = y * w + x;
    if (wall[at] == 1) continue;
    next[at] = 0.5f * (now[at - 1] + now[at + 1] + now[at - w] + now[at + w]) - next[at];
  }
}

NEST void torus(int *next, const int *now, int w, int h) {
  LOOPS(FOR(x, 0, w), FOR(y, 0, h))
    next[y * w + x] = now[(y + 1) % h * w + x] ^ now[y * w + (x + 1) % w] ^ now[y * w + x] >> 1;
}

int stencil(int which) {
  int n = HIDDEN(SIDE), m = HIDDEN(SIDE);
  switch (which) {
  case 0: jacobi(A, B, n, HIDDEN(1)); break;
  case 1: seidel(A, n, HIDDEN(1024)); break;
  case 2: heat(A, B, HIDDEN(128), HIDDEN(96), HIDDEN(80)); break;
  case 3: fields(A, B, C, n / 2); break;
  case 4: back_sweep(A, B, C, n, m); break;
  case 5: cheapest_path(A, B, n, HIDDEN(1024)); break;
  case 6: smooth_in_time(A, n, HIDDEN(1024), 0.25f); break;
  case 7: masked_wave(A, B, C, HIDDEN(1024), m); break;
  case 8: torus(A, B, HIDDEN(1024), m); break;
  }
  return 0;
}
