// Dynamic time warping.
// type: float; size: 600; work: n n
KERNEL {
  FOR(i, 1, n) FOR(j, 1, n) {
    T best = MIN(AT(c, i - 1, j), AT(c, i - 1, j - 1));
    AT(c, i, j) = __builtin_fabsf(a[i] - b[j]) + MIN(best, AT(c, i, j - 1));
  }
}
