// Growable arrays, whose stores make room instead of trapping.
const N = 4096;
const prices = new Array<i32>(N), changes = new Array<i32>(N);

export function kernel(out: i32[], from: i32[], count: i32): void {
  for (let i = 1; i < count; i++) out[i] = from[i] - from[i - 1];
}
export function setup(): void {
  for (let i = 0; i < N; i++) prices[i] = (i * i) % 1009;
}
export function run(): i32 {
  for (let round = 0; round < 800; round++) kernel(changes, prices, prices.length);
  return changes[77];
}
export function overrun(): void {
  prices.length = N / 2;
  kernel(changes, prices, N);
}
