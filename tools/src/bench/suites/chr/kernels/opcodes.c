// A switch with one common case, between tests of the same word.
static u32 sample(int position) { return rarely() ? random32() : random32() << 8 | 2; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count; i++) {
    u32 word = words[i], operand = word >> 8;
#ifdef MERGED
    if (LIKELY((word & 0xc7) == 2)) { total += operand; continue; }
#endif
    if (word & 0x80) operand = odd(operand);
    switch (word & 7) {
      case 0: total ^= odd(operand); break;
      case 1: total -= operand; break;
      case 2: total += operand; break;
      case 3: total *= operand | 1; break;
      case 4: total = odd(total); break;
      case 5: total >>= 1; break;
    }
    if (word & 0x40) total = odd(total);
  }
  return total;
}
