// Counts the marks that reach each exam's pass mark, through the checked `at`.
#include "harness.hpp"

void count_passes(std::vector<int> &passes, const Rows<int> &marks, const std::vector<int> &needed) {
  const int students = marks.size(), exams = needed.size();
  std::fill(passes.begin(), passes.end(), 0);
#ifdef SWAPPED
  for (int s = 0; s < students; s++)
    for (int e = 0; e < exams; e++)
#else
  for (int e = 0; e < exams; e++)
    for (int s = 0; s < students; s++)
#endif
      passes.at(e) += marks.at(s).at(e) >= needed.at(e);
}

Rows<int> marks;
std::vector<int> needed, passes;
void EXPORT(setup)() { marks = random_rows<int>(3000, 1200), passes = needed = random_vector<int>(1200); }
void EXPORT(run)() { count_passes(passes, marks, needed); }
uint32_t EXPORT(checksum)() { return digest(passes); }
