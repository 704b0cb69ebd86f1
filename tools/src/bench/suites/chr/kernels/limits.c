// Unrelated conditions that fold into nothing smaller than their conjunction.
static u32 sample(int position) { return rarely() ? random32() % 9000 : 100 + random32() % 800; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count; i++) {
    u32 a = words[i], b = words[i + 1], c = words[i + 2];
#ifdef MERGED
    if (LIKELY((a <= count) & (b <= 5000) & (c >= 70))) { total += i; continue; }
#endif
    if (a > count) total += odd(a);
    if (b > 5000) total ^= odd(b);
    if (c < 70) total -= odd(c);
    total += i;
  }
  return total;
}
