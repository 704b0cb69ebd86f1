// Four steps there and back of a five-point average.
// type: double; size: 400; work: 8 n n
KERNEL {
  int steps = FEW(4);
  FOR(t, 0, steps) {
    FOR(i, 1, n - 1) FOR(j, 1, n - 1)
      AT(b, i, j) = 0.2 * (AT(a, i, j) + AT(a, i, j - 1) + AT(a, i, j + 1) + AT(a, i - 1, j) + AT(a, i + 1, j));
    FOR(i, 1, n - 1) FOR(j, 1, n - 1)
      AT(a, i, j) = 0.2 * (AT(b, i, j) + AT(b, i, j - 1) + AT(b, i, j + 1) + AT(b, i - 1, j) + AT(b, i + 1, j));
  }
}
