// Searches that end within a few bytes.
#include "harness.h"

__attribute__((noinline)) const char *word_end(const char *at) {
  while (*at > ' ') at++;
  return at;
}

char *text;
void EXPORT(setup)(void) { text = TEXT(30000), text[29999] = 0; }
int EXPORT(run)(void) {
  int words = 0;
  REPEAT(200) for (const char *at = text; at < text + 29999; at = word_end(at) + 1) words++;
  return words;
}
