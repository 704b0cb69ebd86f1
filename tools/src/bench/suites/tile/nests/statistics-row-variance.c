// The mean and the variance of each row.
// type: float; size: 500; work: n n
KERNEL {
  FOR(i, 0, n) {
    T mean = 0, squares = 0;
    FOR(j, 0, n) mean += AT(a, i, j);
    mean /= n;
    FOR(j, 0, n) squares += (AT(a, i, j) - mean) * (AT(a, i, j) - mean);
    b[i] = mean, c[i] = squares / n;
  }
}
