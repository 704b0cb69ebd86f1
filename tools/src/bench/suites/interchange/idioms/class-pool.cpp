// Max pooling through a matrix class. The bounds are quotients.
#include "harness.hpp"

class Matrix {
public:
  Matrix() = default;
  Matrix(size_t rows, size_t columns) : columns_(columns), cells_(random_vector<int>(rows * columns)) {}
  size_t rows() const { return cells_.size() / columns_; }
  size_t columns() const { return columns_; }
  int &operator()(size_t r, size_t c) { return cells_[r * columns_ + c]; }
  int operator()(size_t r, size_t c) const { return cells_[r * columns_ + c]; }
  const std::vector<int> &cells() const { return cells_; }

private:
  size_t columns_ = 1;
  std::vector<int> cells_;
};

void pool(Matrix &out, const Matrix &in) {
#ifdef SWAPPED
  for (size_t r = 0; r < in.rows() / 2; ++r)
    for (size_t c = 0; c < in.columns() / 2; ++c)
#else
  for (size_t c = 0; c < in.columns() / 2; ++c)
    for (size_t r = 0; r < in.rows() / 2; ++r)
#endif
      out(r, c) = std::max(std::max(in(2 * r, 2 * c), in(2 * r, 2 * c + 1)),
                           std::max(in(2 * r + 1, 2 * c), in(2 * r + 1, 2 * c + 1)));
}

Matrix in, out;
void EXPORT(setup)() { in = Matrix(2801, 2201), out = Matrix(1400, 1100); }
void EXPORT(run)() { pool(out, in); }
uint32_t EXPORT(checksum)() { return digest(out.cells()); }
