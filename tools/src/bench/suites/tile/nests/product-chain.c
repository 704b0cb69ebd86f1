// Two products in a row, which add up in memory.
// type: double; size: 250; work: 2 m n n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    AT(c, i, j) = 0;
    FOR(k, 0, n) AT(c, i, j) += AT(a, i, k) * AT(b, k, j);
  }
  FOR(i, 0, m) FOR(j, 0, n) {
    AT(d, i, j) *= 0.25;
    FOR(k, 0, n) AT(d, i, j) += AT(c, i, k) * AT(b, k, j);
  }
}
