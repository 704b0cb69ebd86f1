// Corrections that the compiler turns into selects.
static u32 sample(int position) { return rarely() ? random32() : random32() << 8; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
#pragma clang loop unroll(disable)
  for (u32 i = 0; i < count; i++) {
    u32 word = words[i], value = word >> 8;
#ifdef MERGED
    if (LIKELY((word & 31) == 0)) { total += value; continue; }
#endif
    value = word & 1 ? value * 3 : value;
    value = word & 2 ? value + 77 : value;
    value = word & 4 ? value ^ 0x5555 : value;
    value = word & 8 ? value >> 3 : value;
    value = word & 16 ? value - i : value;
    total += value;
  }
  return total;
}
