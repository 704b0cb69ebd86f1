// Doolittle's LU factorization.
// type: double; size: 400; work: m m m
KERNEL {
  FOR(i, 0, m) {
    FOR(j, 0, i) {
      FOR(k, 0, j) AT(a, i, j) -= AT(a, i, k) * AT(a, k, j);
      AT(a, i, j) /= AT(a, j, j);
    }
    FOR(j, i, m) FOR(k, 0, i) AT(a, i, j) -= AT(a, i, k) * AT(a, k, j);
  }
}
