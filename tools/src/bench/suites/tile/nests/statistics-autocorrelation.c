// A signal against itself at each lag.
// type: float; size: 2000; work: n n
KERNEL {
  FOR(lag, 0, n) {
    T sum = 0;
    FOR(t, 0, n - lag) sum += b[t] * b[t + lag];
    c[lag] = sum;
  }
}
