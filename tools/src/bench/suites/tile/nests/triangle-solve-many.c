// Forward substitution for many right-hand sides.
// type: float; size: 400; work: m m n
KERNEL {
  FOR(j, 0, n) FOR(i, 0, m) {
    T rest = AT(b, i, j);
    FOR(k, 0, i) rest -= AT(a, i, k) * AT(c, k, j);
    AT(c, i, j) = rest / AT(a, i, i);
  }
}
