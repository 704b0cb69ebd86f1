// A symmetric update by two matrices.
// type: float; size: 300; work: m m n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, i + 1) {
    T sum = AT(c, i, j);
    FOR(k, 0, n) sum += AT(a, i, k) * AT(b, j, k) + AT(b, i, k) * AT(a, j, k);
    AT(c, i, j) = sum;
  }
}
