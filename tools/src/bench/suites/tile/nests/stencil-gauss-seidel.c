// Two sweeps of a nine-point average, in place.
// type: double; size: 400; work: 2 n n
KERNEL {
  int steps = FEW(2);
  FOR(t, 0, steps) FOR(i, 1, n - 1) FOR(j, 1, n - 1) {
    T above = AT(a, i - 1, j - 1) + AT(a, i - 1, j) + AT(a, i - 1, j + 1);
    T sum = above + AT(a, i, j - 1) + AT(a, i, j) + AT(a, i, j + 1);
    AT(a, i, j) = (sum + AT(a, i + 1, j - 1) + AT(a, i + 1, j) + AT(a, i + 1, j + 1)) / 9;
  }
}
