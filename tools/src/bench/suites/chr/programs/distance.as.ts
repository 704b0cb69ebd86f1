// Edit distance, two rows at a time.
const N = 600;
const first = new Uint16Array(N), second = new Uint16Array(N);
const upper = new Int32Array(N + 1), lower = new Int32Array(N + 1);

export function kernel(a: Uint16Array, b: Uint16Array, above: Int32Array, row: Int32Array): i32 {
  for (let j = 0; j <= b.length; j++) above[j] = j;
  for (let i = 1; i <= a.length; i++) {
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const replace = above[j - 1] + <i32>(a[i - 1] != b[j - 1]);
      row[j] = min(replace, min(above[j], row[j - 1]) + 1);
    }
    const done = above;
    above = row;
    row = done;
  }
  return above[b.length];
}
export function setup(): void {
  for (let i = 0; i < N; i++) { first[i] = <u16>((i * i) % 5); second[i] = <u16>((i * 7) % 6); }
}
export function run(): i32 {
  let total = 0;
  for (let round = 0; round < 6; round++) total += kernel(first, second, upper, lower);
  return total;
}
export function overrun(): void {
  kernel(first, second, upper, lower.subarray(1));
}
