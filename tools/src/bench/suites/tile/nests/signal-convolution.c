// A filter of up to 5 by 5, whose size is known only at run time.
// type: float; size: 500; work: 25 n n
KERNEL {
  int side = FEW(5);
  FOR(y, 0, n - side + 1) FOR(x, 0, n - side + 1) {
    T sum = 0;
    FOR(v, 0, side) FOR(u, 0, side) sum += AT(a, y + v, x + u) * b[v * side + u];
    AT(c, y, x) = sum;
  }
}
