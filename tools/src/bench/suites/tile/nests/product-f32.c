// The textbook matrix product.
// type: float; size: 400; work: m n n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    T sum = 0;
    FOR(k, 0, n) sum += AT(a, i, k) * AT(b, k, j);
    AT(c, i, j) = sum;
  }
}
