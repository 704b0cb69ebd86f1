// Raises a square of terrain, clipped to the map.
import { digest, randomRows } from "./harness";

function raise(map: StaticArray<i32>[], cx: i32, cy: i32, radius: i32, amount: i32): void {
  const left = max(cx - radius, 0), right = min(cx + radius, map[0].length - 1);
  const top = max(cy - radius, 0), bottom = min(cy + radius, map.length - 1);
  if (SWAPPED) {
    for (let y = top; y <= bottom; y++) {
      const row = map[y];
      for (let x = left; x <= right; x++) row[x] += amount;
    }
  } else {
    for (let x = left; x <= right; x++) for (let y = top; y <= bottom; y++) map[y][x] += amount;
  }
}

let map: StaticArray<i32>[] = [];
let radius = 0;
export function setup(): void {
  map = randomRows<StaticArray<i32>>(1600, 1500);
  radius = 700;
}
export function run(): void {
  raise(map, 500, 900, radius, 3);
}
export function checksum(): u32 {
  return digest(map);
}
