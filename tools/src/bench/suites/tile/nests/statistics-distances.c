// The distance between each pair of points.
// type: float; size: 300; work: m n n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    T sum = 0;
    FOR(k, 0, n) sum += (AT(a, i, k) - AT(b, j, k)) * (AT(a, i, k) - AT(b, j, k));
    AT(c, i, j) = __builtin_sqrtf(sum);
  }
}
