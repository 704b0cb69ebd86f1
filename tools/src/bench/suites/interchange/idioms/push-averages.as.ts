// Pushes the average of each column onto an array that starts empty.
import { digest, randomize } from "./harness";

function averages(values: Float64Array, columns: i32): f64[] {
  const rows = values.length / columns;
  const result: f64[] = [];
  if (SWAPPED) {
    const sums = new Float64Array(columns);
    for (let r = 0; r < rows; r++) for (let c = 0; c < columns; c++) sums[c] += values[r * columns + c];
    for (let c = 0; c < columns; c++) result.push(sums[c] / rows);
  } else {
    for (let c = 0; c < columns; c++) {
      let sum = 0.0;
      for (let r = 0; r < rows; r++) sum += values[r * columns + c];
      result.push(sum / rows);
    }
  }
  return result;
}

const values = new Float64Array(2200 * 1200);
let columns = 0, result: f64[] = [];
export function setup(): void {
  randomize(values);
  columns = 1200;
}
export function run(): void {
  result = averages(values, columns);
}
export function checksum(): u32 {
  return digest(result);
}
