// A vector times a band matrix that is stored in full. The inner bounds are a maximum and a minimum.
#include "harness.hpp"

void band_product(std::vector<double> &y, const std::vector<double> &a, const std::vector<double> &x, int band) {
  const int n = x.size();
  std::fill(y.begin(), y.end(), 0.0);
#ifdef SWAPPED
  for (int i = 0; i < n; ++i)
    for (int j = std::max(0, i - band); j < std::min(n, i + band + 1); ++j)
#else
  for (int j = 0; j < n; ++j)
    for (int i = std::max(0, j - band); i < std::min(n, j + band + 1); ++i)
#endif
      y[j] += x[i] * a[i * n + j];
}

std::vector<double> a, x, y;
int band = 1000;
void EXPORT(setup)() { a = random_vector<double>(2400 * 2400), y = x = random_vector<double>(2400); }
void EXPORT(run)() { band_product(y, a, x, band); }
uint32_t EXPORT(checksum)() { return digest(y); }
