// The likeliest way into each state, for each step.
// type: float; size: 300; work: m n n
KERNEL {
  FOR(t, 1, m) FOR(to, 0, n) {
    T best = -1e30f;
    FOR(from, 0, n) best = MAX(AT(c, t - 1, from) + AT(b, from, to), best);
    AT(c, t, to) = best + AT(d, t, to);
  }
}
