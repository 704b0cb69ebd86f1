// A product of integers.
// type: int; size: 350; work: m n n
KERNEL {
  FOR(i, 0, m) FOR(j, 0, n) {
    u32 sum = 0;
    FOR(k, 0, n) sum += (u32)AT(a, i, k) * AT(b, k, j);
    AT(c, i, j) = sum;
  }
}
