// Unrelated conditions: four error fields of a record.
static u32 sample(int position) { return rarely() ? random32() : 0; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count; i++) {
    u32 a = words[i], b = words[i + 1], c = words[i + 2], d = words[i + 3];
#ifdef MERGED
    if (LIKELY((a | b | c | d) == 0)) { total += i; continue; }
#endif
    if (a) total += odd(a);
    if (b) total ^= odd(b);
    if (c) total -= odd(c);
    if (d) total += 3 * odd(d);
    total += i;
  }
  return total;
}
