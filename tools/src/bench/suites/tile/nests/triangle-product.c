// A unit triangular matrix times B, in place.
// type: double; size: 300; work: m m n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    FOR(k, i + 1, m) AT(b, i, j) += AT(c, k, i) * AT(b, k, j);
    AT(b, i, j) *= 0.01;
  }
}
