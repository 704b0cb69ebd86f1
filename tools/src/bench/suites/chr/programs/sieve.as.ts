// The inner loop's start and step come from the outer one, and the array is a global.
let composite = new Uint8Array(1);

export function kernel(limit: i32): i32 {
  let primes = 0;
  for (let i = 0; i < limit; i++) composite[i] = 0;
  for (let i = 2; i < limit; i++) {
    if (composite[i]) continue;
    primes++;
    for (let multiple = 2 * i; multiple < limit; multiple += i) composite[multiple] = 1;
  }
  return primes;
}
export function setup(): void {
  composite = new Uint8Array(20000);
}
export function run(): i32 {
  let total = 0;
  for (let round = 0; round < 60; round++) total += kernel(composite.length);
  return total;
}
export function overrun(): void {
  kernel(composite.length + 1);
}
