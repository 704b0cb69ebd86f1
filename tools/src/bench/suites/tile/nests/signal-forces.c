// The pull of all bodies on each, in a plane.
// type: float; size: 1000; work: n n
KERNEL {
  FOR(i, 0, n) {
    T x = 0, y = 0;
    FOR(j, 0, n) {
      T dx = a[j] - a[i], dy = b[j] - b[i];
      T square = dx * dx + dy * dy + 0.01f, pull = 1 / (square * __builtin_sqrtf(square));
      x += dx * pull, y += dy * pull;
    }
    c[i] = x, d[i] = y;
  }
}
