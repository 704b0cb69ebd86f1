// C = 0.5 C + 1.5 A B, with its loops in the best order.
// type: double; size: 300; work: m n n
KERNEL {
  FOR(i, 0, m) {
    FOR(j, 0, n) AT(c, i, j) *= 0.5;
    FOR(k, 0, n) FOR(j, 0, n) AT(c, i, j) += 1.5 * AT(a, i, k) * AT(b, k, j);
  }
}
