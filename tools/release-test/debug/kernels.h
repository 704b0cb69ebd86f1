#define EXPORT(name) __attribute__((export_name(#name)))

struct vector {
  int *items;
  unsigned length;
};

static inline __attribute__((always_inline)) int ratio(int a, int b) {
  return a / b;
}

int item(const struct vector *vector, unsigned index);
int scaled(int value, int divisor);
