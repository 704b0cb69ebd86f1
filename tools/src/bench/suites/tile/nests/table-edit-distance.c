// The table of edit distances.
// type: int; size: 600; work: n n
KERNEL {
  FOR(i, 1, n) FOR(j, 1, n) {
    T gap = MIN(AT(c, i - 1, j), AT(c, i, j - 1)) + 1, change = AT(c, i - 1, j - 1) + (a[i] != b[j]);
    AT(c, i, j) = MIN(gap, change);
  }
}
