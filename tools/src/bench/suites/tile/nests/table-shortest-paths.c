// Floyd and Warshall's shortest paths.
// type: int; size: 300; work: m n n
KERNEL {
  FOR(k, 0, m) FOR(i, 0, n) {
    T there = AT(a, i, k);
    FOR(j, 0, n) AT(a, i, j) = MIN(AT(a, i, j), there + AT(a, k, j));
  }
}
