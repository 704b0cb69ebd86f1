int ratio(int a, int b);

static inline int item(const int *items, int index) {
  return items[index];
}

int sum(const int *items, int count, int divisor) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += ratio(item(items, i), divisor);
  return total;
}
