// Two steps of diffusion, each a tridiagonal solve for every row.
// type: double; size: 400; work: 4 n n
KERNEL {
  int steps = FEW(2);
  FOR(t, 0, steps) FOR(i, 0, n) {
    AT(c, i, 0) = 0, AT(d, i, 0) = AT(a, i, 0);
    FOR(j, 1, n) {
      T pivot = 3 - AT(c, i, j - 1);
      AT(c, i, j) = 1 / pivot;
      AT(d, i, j) = (AT(a, i, j) + AT(d, i, j - 1)) / pivot;
    }
    for (int j = n - 2; j > 0; j--) AT(a, i, j) = AT(c, i, j) * AT(a, i, j + 1) + AT(d, i, j);
  }
}
