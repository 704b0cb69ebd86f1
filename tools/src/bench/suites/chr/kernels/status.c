// Tests of a status word's bits, some nearly always set and some nearly always clear.
static u32 sample(int position) { return rarely() ? random32() : (random32() << 12) | 0x481; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count; i++) {
    u32 status = words[i], value = status >> 12;
#ifdef MERGED
    if (LIKELY((status & 0xcd3) == 0x481)) { total += value; continue; }
#endif
    if (!(status & 0x001)) value = odd(value);
    if (status & 0x002) value = odd(value + 1);
    if (status & 0x050) value = odd(value + 2);
    if (!(status & 0x080)) value = odd(value + 3);
    if (!(status & 0x400)) value = odd(value + 4);
    if (status & 0x800) value = odd(value + 5);
    total += value;
  }
  return total;
}
