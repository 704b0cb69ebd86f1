// Insertion sort: the inner loop ends on the data, or at the front.
const N = 700;
const numbers = new Int32Array(N);

export function kernel(items: Int32Array, count: i32): void {
  for (let i = 1; i < count; i++) {
    const item = items[i];
    let j = i - 1;
    for (; j >= 0 && items[j] > item; j--) items[j + 1] = items[j];
    items[j + 1] = item;
  }
}
export function setup(): void {}
export function run(): i32 {
  for (let round = 0; round < 24; round++) {
    for (let i = 0; i < N; i++) numbers[i] = (i + round) * 1103515245;
    kernel(numbers, numbers.length);
  }
  return numbers[77];
}
export function overrun(): void {
  kernel(numbers, N + 1);
}
