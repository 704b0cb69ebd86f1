// The transpose of A times A x, a row at a time.
// type: double; size: 500; work: n n
KERNEL {
  FOR(i, 0, n) {
    d[i] = 0;
    FOR(j, 0, n) d[i] += AT(a, i, j) * b[j];
    FOR(j, 0, n) c[j] += AT(a, i, j) * d[i];
  }
}
