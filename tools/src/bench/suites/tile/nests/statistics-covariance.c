// The covariances of columns that have been centred.
// type: double; size: 300; work: m m n
KERNEL {
  FOR(i, 0, m) FOR(j, i, m) {
    AT(c, i, j) = 0;
    FOR(k, 0, n) AT(c, i, j) += AT(b, k, i) * AT(b, k, j);
    AT(c, i, j) /= n;
    AT(c, j, i) = AT(c, i, j);
  }
}
