// Independent chains of vector multiplies and of adds, enough of each to keep every unit of the core busy.
typedef float lanes __attribute__((vector_size(16)));

#define EACH(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6)
#define START(at) lanes product##at = factor + at, sum##at = factor - at;
#define STEP(at) product##at *= factor, sum##at += factor;
#define TOTAL(at) total += product##at + sum##at;

float run(int trips, float one) {
  lanes factor = {one, one, one, one}, total = factor;
  EACH(START)
  _Pragma("clang loop unroll_count(4)") while (trips-- > 0) { EACH(STEP) }
  EACH(TOTAL)
  return total[0] + total[1] + total[2] + total[3];
}
