// Four steps of pressure and velocity on a staggered grid.
// type: float; size: 500; work: 12 n n
KERNEL {
  int steps = FEW(4);
  FOR(t, 0, steps) {
    FOR(i, 1, n) FOR(j, 0, n) AT(b, i, j) -= 0.5f * (AT(a, i, j) - AT(a, i - 1, j));
    FOR(i, 0, n) FOR(j, 1, n) AT(c, i, j) -= 0.5f * (AT(a, i, j) - AT(a, i, j - 1));
    FOR(i, 0, n - 1) FOR(j, 0, n - 1)
      AT(a, i, j) -= 0.6f * (AT(c, i, j + 1) - AT(c, i, j) + AT(b, i + 1, j) - AT(b, i, j));
  }
}
