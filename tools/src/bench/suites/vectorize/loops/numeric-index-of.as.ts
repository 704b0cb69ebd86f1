// A linear search of an array.
import { digest, randomize } from "./harness";

export function indexOf(ids: i32[], wanted: i32): i32 {
  for (let i = 0; i < ids.length; i++) if (ids[i] == wanted) return i;
  return -1;
}

const ids = new Array<i32>(2003);
export function setup(): void {
  randomize(ids);
}
export function run(): u32 {
  let sum: u32 = 0;
  for (let round = 0; round < 8000; round++) sum = 31 * sum + <u32>indexOf(ids, ids[(round * 7) % ids.length]);
  return sum;
}
export function checksum(): u32 {
  return digest(ids);
}
