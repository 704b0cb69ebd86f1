int ratio(int a, int b) {
  int doubled = a * 2;
  return doubled / b;
}
