// The lower half of C = 0.5 C + 1.5 A times its transpose.
// type: double; size: 300; work: m m n
KERNEL {
  FOR(i, 0, m) {
    FOR(j, 0, i + 1) AT(c, i, j) *= 0.5;
    FOR(k, 0, n) FOR(j, 0, i + 1) AT(c, i, j) += 1.5 * AT(a, i, k) * AT(a, j, k);
  }
}
