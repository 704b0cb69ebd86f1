// Forward substitution.
// type: double; size: 600; work: n n
KERNEL {
  FOR(i, 0, n) {
    c[i] = b[i];
    FOR(j, 0, i) c[i] -= AT(a, i, j) * c[j];
    c[i] /= AT(a, i, i);
  }
}
