// The length of each column, pushed onto a vector that starts empty.
#include "harness.hpp"

std::vector<double> column_norms(const Rows<double> &m) {
  std::vector<double> norms;
#ifdef SWAPPED
  norms.resize(m[0].size());
  for (size_t i = 0; i < m.size(); ++i)
    for (size_t j = 0; j < norms.size(); ++j) norms[j] += m[i][j] * m[i][j];
  for (double &norm : norms) norm = std::sqrt(norm);
#else
  for (size_t j = 0; j < m[0].size(); ++j) {
    double squares = 0;
    for (size_t i = 0; i < m.size(); ++i) squares += m[i][j] * m[i][j];
    norms.push_back(std::sqrt(squares));
  }
#endif
  return norms;
}

Rows<double> matrix;
std::vector<double> norms;
void EXPORT(setup)() { matrix = random_rows<double>(2600, 1500); }
void EXPORT(run)() { norms = column_norms(matrix); }
uint32_t EXPORT(checksum)() { return digest(norms); }
