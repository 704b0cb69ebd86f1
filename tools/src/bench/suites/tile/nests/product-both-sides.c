// A matrix times a vector on each side, in one sweep.
// type: double; size: 500; work: n n
KERNEL {
  FOR(i, 0, n) {
    d[i] = 0;
    FOR(j, 0, n) {
      c[j] += b[n + i] * AT(a, i, j);
      d[i] += AT(a, i, j) * b[j];
    }
  }
}
