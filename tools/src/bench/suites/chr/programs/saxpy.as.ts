// Element-wise arithmetic over three arrays.
const N = 4096;
const x = new Float32Array(N), y = new Float32Array(N), z = new Float32Array(N);

export function kernel(out: Float32Array, a: Float32Array, b: Float32Array, scale: f32): void {
  for (let i = 0; i < out.length; i++) out[i] = scale * a[i] + b[i];
}
export function setup(): void {
  for (let i = 0; i < N; i++) { x[i] = <f32>(i % 89); y[i] = <f32>(i % 13); }
}
export function run(): i32 {
  for (let round = 0; round < 1000; round++) kernel(z, x, y, <f32>round);
  return <i32>z[77];
}
export function overrun(): void {
  kernel(z, x, y.subarray(1), 3);
}
