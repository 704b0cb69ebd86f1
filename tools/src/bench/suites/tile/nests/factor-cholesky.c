// The Cholesky factorization, by rows.
// type: double; size: 400; work: m m m
KERNEL {
  FOR(i, 0, m) {
    FOR(j, 0, i) {
      T rest = AT(a, i, j);
      FOR(k, 0, j) rest -= AT(a, i, k) * AT(a, j, k);
      AT(a, i, j) = rest / AT(a, j, j);
    }
    FOR(k, 0, i) AT(a, i, i) -= AT(a, i, k) * AT(a, i, k);
    AT(a, i, i) = __builtin_sqrt(AT(a, i, i));
  }
}
