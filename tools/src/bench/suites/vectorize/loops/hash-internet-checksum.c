// The ones' complement sum of a packet.
#include "harness.h"

uint16_t internet_checksum(const uint16_t *words, int bytes) {
  uint32_t sum = 0;
  for (; bytes > 1; bytes -= 2) sum += *words++;
  while (sum >> 16) sum = (sum & 0xffff) + (sum >> 16);
  return ~sum;
}

int bytes = 1500;
uint16_t *packet;
void EXPORT(setup)(void) { packet = INTEGERS(uint16_t, bytes / 2); }
uint32_t EXPORT(run)(void) {
  uint32_t sum = 0;
  REPEAT(40000) sum = 31 * sum + internet_checksum(packet, bytes);
  return sum;
}
