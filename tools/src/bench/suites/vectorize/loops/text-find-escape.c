// Finds the first character that a JSON string must escape.
#include "harness.h"

const char *find_escape(const char *at, const char *end) {
  for (; at != end; at++) {
    unsigned char c = *at;
    if (c == '"' || c == '\\' || c < 0x20) break;
  }
  return at;
}

int count_escapes(const char *at, const char *end) {
  int count = 0;
  while ((at = find_escape(at, end)) != end) at++, count++;
  return count;
}

size_t length = 16000;
char *text;
void EXPORT(setup)(void) { text = ARRAY(char, length, random_word() % 300 ? 'a' + i % 26 : '"'); }
uint32_t EXPORT(run)(void) {
  uint32_t sum = 0;
  REPEAT(1000) sum = 31 * sum + count_escapes(text, text + length);
  return sum;
}
