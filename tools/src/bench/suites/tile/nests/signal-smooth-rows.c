// A recursive filter along each row.
// type: float; size: 500; work: n n
KERNEL {
  FOR(i, 0, n) {
    T last = 0, before = 0;
    FOR(j, 0, n) {
      T next = 0.2f * AT(a, i, j) + 1.1f * last - 0.3f * before;
      AT(b, i, j) = next, before = last, last = next;
    }
  }
}
