// Many calls on a table of three rows and four columns, where a guard costs as much as the nest.
#include "harness.h"

__attribute__((noinline)) void accumulate(int **totals, int **table, int rows, int columns) {
  for (int j = 0; j < columns; j++)
    for (int i = 0; i < rows; i++) totals[i][j] += table[i][j];
}

int rows = 3, columns = 4;
int *totals[3], *table[3];

void EXPORT(setup)(void) {
  for (int i = 0; i < rows; i++) totals[i] = ZEROS(int, columns), table[i] = ARRAY(int, columns, random_word() % 8);
}
void EXPORT(run)(void) { REPEAT(600000) accumulate(totals, table, rows, columns); }
