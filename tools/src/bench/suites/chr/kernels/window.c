// A check before each tap of a filter, with stores in between.
u32 output[COUNT + 8];
static u32 sample(int position) { return random32(); }

#define TAP(k, checked) \
  if (checked && at + k >= count) __builtin_trap(); \
  output[at + k] = total += words[at + k]
#define TAPS(checked) TAP(0, checked); TAP(1, checked); TAP(2, checked); TAP(3, checked); TAP(4, checked); TAP(5, checked)

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count / 4; i++) {
    u32 at = words[i] % 1024;
#ifdef MERGED
    if (LIKELY(at + 5 < count)) { TAPS(0); continue; }
#endif
    TAPS(1);
  }
  return total;
}
