// Nests over each kind of array that AssemblyScript has. With SWAPPED, the loops are in the better order.
const SIDE = 768;

class Grid {
  cells: Float64Array;
  constructor(public rows: i32, public cols: i32) {
    this.cells = new Float64Array(rows * cols);
  }
  get(i: i32, j: i32): f64 {
    return this.cells[i * this.cols + j];
  }
  set(i: i32, j: i32, value: f64): void {
    this.cells[i * this.cols + j] = value;
  }
}

const first = new Grid(SIDE, SIDE), second = new Grid(SIDE, SIDE), third = new Grid(SIDE, SIDE);
const words = new StaticArray<i32>(SIDE * SIDE);
const list = new Array<f32>(SIDE * SIDE);
const pixels = new Uint8ClampedArray(4 * SIDE * SIDE);

export function columnMeans(out: Float64Array, data: Float64Array, rows: i32, cols: i32): void {
  if (SWAPPED) {
    for (let j = 0; j < cols; j++) out[j] = 0;
    for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) out[j] += data[i * cols + j];
    for (let j = 0; j < cols; j++) out[j] /= rows;
  } else {
    for (let j = 0; j < cols; j++) {
      let sum: f64 = 0;
      for (let i = 0; i < rows; i++) sum += data[i * cols + j];
      out[j] = sum / rows;
    }
  }
}

export function product(c: Float64Array, a: Float64Array, b: Float64Array, rows: i32, n: i32): void {
  for (let i = 0; i < rows; i++) {
    if (SWAPPED) {
      for (let j = 0; j < n; j++) c[i * n + j] = 0;
      for (let k = 0; k < n; k++) for (let j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    } else {
      for (let j = 0; j < n; j++) {
        let sum: f64 = 0;
        for (let k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
        c[i * n + j] = sum;
      }
    }
  }
}

export function addGrids(to: Grid, from: Grid): void {
  if (SWAPPED) for (let i = 0; i < to.rows; i++) for (let j = 0; j < to.cols; j++) to.set(i, j, to.get(i, j) + from.get(i, j));
  else for (let j = 0; j < to.cols; j++) for (let i = 0; i < to.rows; i++) to.set(i, j, to.get(i, j) + from.get(i, j));
}

export function runningSums(m: StaticArray<i32>, rows: i32, cols: i32): void {
  if (SWAPPED) for (let i = 1; i < rows; i++) for (let j = 0; j < cols; j++) m[i * cols + j] += m[(i - 1) * cols + j];
  else for (let j = 0; j < cols; j++) for (let i = 1; i < rows; i++) m[i * cols + j] += m[(i - 1) * cols + j];
}

export function scaleList(m: f32[], rows: i32, cols: i32, by: f32): void {
  if (SWAPPED) for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) m[i * cols + j] *= by;
  else for (let j = 0; j < cols; j++) for (let i = 0; i < rows; i++) m[i * cols + j] *= by;
}

export function brighten(image: Uint8ClampedArray, width: i32, height: i32): void {
  if (SWAPPED) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) image[4 * (y * width + x) + 1] += 9;
  else for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) image[4 * (y * width + x) + 1] += 9;
}

export function countLarge(data: Float64Array, rows: i32, cols: i32): i32 {
  let count = 0;
  if (SWAPPED) {
    for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) if (data[i * cols + j] > 0.01) count++;
  } else {
    for (let j = 0; j < cols; j++) for (let i = 0; i < rows; i++) if (data[i * cols + j] > 0.01) count++;
  }
  return count;
}

export function setup(): void {
  for (let i = 0; i < SIDE * SIDE; i++) {
    first.cells[i] = second.cells[i] = third.cells[i] = (i % 1013) * 0.37;
    words[i] = i * 7919;
    list[i] = <f32>(i % 97);
    pixels[4 * i + 1] = i & 255;
  }
}

export function checksum(): i64 {
  let sum: i64 = 0;
  for (let i = 0; i < SIDE * SIDE; i++) {
    sum = sum * 31 + reinterpret<i64>(first.cells[i]) + words[i] + reinterpret<i32>(list[i]) + pixels[4 * i + 1];
  }
  return sum;
}

export function run(which: i32): i32 {
  const n = first.rows;
  switch (which) {
    case 0: columnMeans(first.cells, second.cells, n, n); break;
    case 1: product(first.cells, second.cells, third.cells, 2, n); break;
    case 2: addGrids(first, second); break;
    case 3: runningSums(words, n, n); break;
    case 4: scaleList(list, n, n, 1.5); break;
    case 5: brighten(pixels, n, n); break;
    case 6: return countLarge(first.cells, n, n);
  }
  return 0;
}
