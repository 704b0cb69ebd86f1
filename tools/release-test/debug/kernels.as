const cells = memory.data(64 * 64 * 4);

export function buffer(): usize {
  return cells;
}

function item(items: usize, length: u32, index: u32): i32 {
  if (index >= length) unreachable();
  return load<i32>(items + 4 * index);
}

function scaled(value: i32, divisor: i32): i32 {
  return (value * 2) / divisor + 1;
}

export function checked(items: usize, length: u32, count: u32, divisor: i32): i32 {
  let sum = 0;
  for (let i: u32 = 0; i < count; i++) {
    const value = item(items, length, i);
    sum += scaled(value + 1, divisor - i);
  }
  return sum;
}

export function columns(grid: usize, size: i32): void {
  for (let x = 0; x < size; x++)
    for (let y = 0; y < size; y++) {
      const old = load<i32>(grid + 4 * (y * size + x));
      store<i32>(grid + 4 * (y * size + x), old * 3 + 1);
    }
}

export function add(to: usize, from: usize, count: i32): void {
  for (let i = 0; i < count; i++) {
    const value = load<i32>(from + 4 * i);
    store<i32>(to + 4 * i, value + 7);
  }
}

export function untouched(address: usize, divisor: i32): i32 {
  const loaded = load<i32>(address);
  return (loaded + 1) / divisor;
}

export function library(text: usize, count: i32): i32 {
  const words = new Array<string>();
  for (let i = 0; i < count; i++) words.push(i.toString() + String.UTF8.decodeUnsafe(text, 2));
  return words.length;
}
