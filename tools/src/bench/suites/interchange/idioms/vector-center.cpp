// Subtracts each feature's mean from the samples, with range-based loops over the rows.
#include "harness.hpp"

void center(Rows<double> &samples) {
  const size_t features = samples.front().size();
#ifdef SWAPPED
  std::vector<double> means(features);
  for (const auto &sample : samples)
    for (size_t f = 0; f < features; ++f) means[f] += sample[f];
  for (double &mean : means) mean /= samples.size();
  for (auto &sample : samples)
    for (size_t f = 0; f < features; ++f) sample[f] -= means[f];
#else
  for (size_t f = 0; f < features; ++f) {
    double mean = 0;
    for (const auto &sample : samples) mean += sample[f];
    mean /= samples.size();
    for (auto &sample : samples) sample[f] -= mean;
  }
#endif
}

Rows<double> samples;
void EXPORT(setup)() { samples = random_rows<double>(2500, 900); }
void EXPORT(run)() { center(samples); }
uint32_t EXPORT(checksum)() { return digest(samples); }
