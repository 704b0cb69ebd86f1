NEST void variance(float *out, const float *mean, const float *data, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) out[j] = 0;
  FOR(i, 0, rows) FOR(j, 0, cols) out[j] += (data[i * cols + j] - mean[j]) * (data[i * cols + j] - mean[j]);
  FOR(j, 0, cols) out[j] = __builtin_sqrtf(out[j] / (rows - 1));
#else
  FOR(j, 0, cols) {
    float sum = 0;
    FOR(i, 0, rows) {
      float d = data[i * cols + j] - mean[j];
      sum += d * d;
    }
    out[j] = __builtin_sqrtf(sum / (rows - 1));
  }
#endif
}

NEST void extremes(int *low, int *high, const int *data, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) low[j] = high[j] = data[j];
  FOR(i, 1, rows) FOR(j, 0, cols) {
    int v = data[i * cols + j];
    low[j] = v < low[j] ? v : low[j];
    high[j] = v > high[j] ? v : high[j];
  }
#else
  FOR(j, 0, cols) {
    int lo = data[j], hi = lo;
    FOR(i, 1, rows) {
      int v = data[i * cols + j];
      if (v < lo) lo = v;
      if (v > hi) hi = v;
    }
    low[j] = lo, high[j] = hi;
  }
#endif
}

NEST void standardize(double *data, const double *mean, const double *scale, int rows, int cols) {
  LOOPS(FOR(j, 0, cols), FOR(i, 0, rows)) data[i * cols + j] = (data[i * cols + j] - mean[j]) * scale[j] + 1;
}

NEST void center(float *data, float *sums, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) sums[j] = 0;
  FOR(i, 0, rows) FOR(j, 0, cols) sums[j] += data[i * cols + j];
  FOR(j, 0, cols) sums[j] /= rows;
  FOR(i, 0, rows) FOR(j, 0, cols) data[i * cols + j] -= sums[j];
#else
  FOR(j, 0, cols) {
    float mean = 0;
    FOR(i, 0, rows) mean += data[i * cols + j];
    sums[j] = mean /= rows;
    FOR(i, 0, rows) data[i * cols + j] -= mean;
  }
#endif
}

NEST int count_above(const double *data, int rows, int cols, double limit) {
  int count = 0;
  LOOPS(FOR(j, 0, cols), FOR(i, 0, rows)) if (data[i * cols + j] > limit) count++;
  return count;
}

NEST void cumulative(double *out, const double *in, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) out[j] = 0 + in[j];
  FOR(i, 1, rows) FOR(j, 0, cols) out[i * cols + j] = out[(i - 1) * cols + j] + in[i * cols + j];
#else
  FOR(j, 0, cols) {
    double total = 0;
    FOR(i, 0, rows) out[i * cols + j] = total += in[i * cols + j];
  }
#endif
}

NEST void moments(double *first, double *second, const double *data, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) first[j] = second[j] = 0;
  FOR(i, 0, rows) FOR(j, 0, cols) {
#else
  FOR(j, 0, cols) {
    first[j] = second[j] = 0;
    FOR(i, 0, rows) {
#endif
      double v = data[i * cols + j];
      first[j] += v;
      second[j] += v * v;
#ifndef SWAPPED
    }
#endif
  }
}

NEST void best_row(int *where, float *best, const float *data, int rows, int cols) {
#ifdef SWAPPED
  FOR(j, 0, cols) where[j] = 0, best[j] = data[j];
  FOR(i, 1, rows) FOR(j, 0, cols) if (data[i * cols + j] > best[j]) best[j] = data[i * cols + j], where[j] = i;
#else
  FOR(j, 0, cols) {
    int at = 0;
    float top = data[j];
    FOR(i, 1, rows) if (data[i * cols + j] > top) top = data[i * cols + j], at = i;
    where[j] = at, best[j] = top;
  }
#endif
}

NEST int weighted_total(const int *data, u32 rows, u32 cols) {
  unsigned long long total = 0;
  LOOPS(for (u32 j = 0; j < cols; j++), for (u32 i = 0; i < rows; i++)) total += (long long)data[i * cols + j] * (i + 1);
  return total >> 20;
}

int statistics(int which) {
  int rows = HIDDEN(SIDE), cols = HIDDEN(SIDE);
  switch (which) {
  case 0: variance(A, B, C, rows, 2 * cols); break;
  case 1: extremes(A, B, C, 2 * rows, cols); break;
  case 2: standardize(A, B, C, rows, cols); break;
  case 3: center(A, B, 2 * rows, cols); break;
  case 4: return count_above(A, rows, cols, 1.5);
  case 5: cumulative(A, B, rows, cols); break;
  case 6: moments(A, B, C, rows, cols); break;
  case 7: best_row(A, B, C, 2 * rows, cols); break;
  case 8: return weighted_total(A, 2 * rows, cols);
  }
  return 0;
}
