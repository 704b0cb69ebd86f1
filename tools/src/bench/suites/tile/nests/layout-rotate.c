// A quarter turn of an image.
// type: u32; size: 1024; work: n n
KERNEL {
  FOR(y, 0, n) FOR(x, 0, n) AT(b, x, n - 1 - y) = AT(a, y, x);
}
