// A matrix and its transpose, each times a vector.
// type: double; size: 500; work: n n
KERNEL {
  FOR(i, 0, n) FOR(j, 0, n) c[i] += AT(a, i, j) * b[j];
  FOR(i, 0, n) FOR(j, 0, n) d[i] += AT(a, j, i) * b[j];
}
