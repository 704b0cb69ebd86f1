// Gaussian elimination without pivoting.
// type: double; size: 400; work: m m m
KERNEL {
  FOR(k, 0, m) FOR(i, k + 1, m) {
    T factor = AT(a, i, k) / AT(a, k, k);
    AT(a, i, k) = factor;
    FOR(j, k + 1, m) AT(a, i, j) -= factor * AT(a, k, j);
  }
}
