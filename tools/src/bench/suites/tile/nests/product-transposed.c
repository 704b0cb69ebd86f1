// A batch through a dense layer: both operands are walked along their rows.
// type: float; size: 350; work: m n n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    T sum = d[j];
    FOR(k, 0, n) sum += AT(a, i, k) * AT(b, j, k);
    AT(c, i, j) = MAX(sum, 0);
  }
}
