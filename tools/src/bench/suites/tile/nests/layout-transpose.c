// A transpose.
// type: double; size: 1000; work: n n
KERNEL {
  FOR(i, 0, n) FOR(j, 0, n) AT(b, j, i) = AT(a, i, j);
}
