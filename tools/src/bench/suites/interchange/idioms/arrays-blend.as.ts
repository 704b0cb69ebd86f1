// Blends two height maps that are arrays of arrays.
import { digest, randomRows } from "./harness";

function blend(a: f64[][], b: f64[][], t: f64): void {
  const height = a.length, width = a[0].length;
  if (SWAPPED) {
    for (let y = 0; y < height; y++) {
      const to = a[y], from = b[y];
      for (let x = 0; x < width; x++) to[x] += t * (from[x] - to[x]);
    }
  } else {
    for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) a[y][x] += t * (b[y][x] - a[y][x]);
  }
}

let a: f64[][] = [], b: f64[][] = [];
export function setup(): void {
  a = randomRows<f64[]>(1300, 600);
  b = randomRows<f64[]>(1300, 600);
}
export function run(): void {
  blend(a, b, 0.125);
}
export function checksum(): u32 {
  return digest(a);
}
