// Lowers ASCII letters.
#include "harness.h"

void to_lower(char *out, const char *in, size_t length) {
  for (size_t i = 0; i < length; i++) {
    char c = in[i];
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    out[i] = c;
  }
}

size_t length = 15013;
char *out, *in;
void EXPORT(setup)(void) { out = ZEROS(char, length), in = TEXT(length); }
void EXPORT(run)(void) { REPEAT(1000) to_lower(out, in, length); }
