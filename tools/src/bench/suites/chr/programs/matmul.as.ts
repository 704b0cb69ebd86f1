// Matrices as objects, with the indexing in methods of their own.
class Matrix {
  cells: Int32Array;
  constructor(public size: i32) { this.cells = new Int32Array(size * size); }
  at(row: i32, column: i32): i32 { return this.cells[row * this.size + column]; }
  put(row: i32, column: i32, value: i32): void { this.cells[row * this.size + column] = value; }
}
const a = new Matrix(48), b = new Matrix(48), c = new Matrix(48);

function multiply(out: Matrix, left: Matrix, right: Matrix): void {
  for (let i = 0; i < out.size; i++) {
    for (let j = 0; j < out.size; j++) {
      let sum = 0;
      for (let k = 0; k < out.size; k++) sum += left.at(i, k) * right.at(j, k);
      out.put(i, j, sum);
    }
  }
}
export function setup(): void {
  for (let i = 0; i < a.cells.length; i++) { a.cells[i] = i % 7; b.cells[i] = i % 11; }
}
export function run(): i32 {
  for (let round = 0; round < 30; round++) multiply(c, a, b);
  return c.at(5, 9);
}
export function overrun(): void {
  multiply(c, a, new Matrix(47));
}
