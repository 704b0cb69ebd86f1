// Several limits on one reading, each with its own handling.
static u32 sample(int position) { return rarely() ? random32() % 9000 - 2000 : 100 + random32() % 800; }

u32 kernel(const u32 *words, u32 count) {
  u32 total = 0;
  for (u32 i = 0; i < count; i++) {
    int reading = words[i];
#ifdef MERGED
    if (LIKELY(reading >= 50 && reading <= 1000)) { total += reading; continue; }
#endif
    if (reading < 50) total += odd(1);
    if (reading > 1000) total ^= odd(2);
    if (reading < -500) total -= odd(3);
    if (reading > 4000) total += odd(4) * 3;
    total += reading;
  }
  return total;
}
