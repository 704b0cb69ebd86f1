// Modified Gram-Schmidt, on columns.
// type: double; size: 250; work: m m n
KERNEL {
  FOR(k, 0, m) {
    T norm = 0;
    FOR(i, 0, n) norm += AT(a, i, k) * AT(a, i, k);
    AT(c, k, k) = __builtin_sqrt(norm);
    FOR(i, 0, n) AT(b, i, k) = AT(a, i, k) / AT(c, k, k);
    FOR(j, k + 1, m) {
      AT(c, k, j) = 0;
      FOR(i, 0, n) AT(c, k, j) += AT(b, i, k) * AT(a, i, j);
      FOR(i, 0, n) AT(a, i, j) -= AT(b, i, k) * AT(c, k, j);
    }
  }
}
