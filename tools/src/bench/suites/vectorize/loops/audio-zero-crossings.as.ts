// Counts the changes of sign.
import { digest, randomize } from "./harness";

export function zeroCrossings(samples: Int16Array): i32 {
  let count = 0;
  for (let i = 1; i < samples.length; i++) {
    if ((samples[i - 1] < 0) != (samples[i] < 0)) count++;
  }
  return count;
}

const samples = new Int16Array(4801);
export function setup(): void {
  randomize(samples);
}
export function run(): u32 {
  let sum: u32 = 0;
  for (let round = 0; round < 800; round++) sum = 31 * sum + <u32>zeroCrossings(samples);
  return sum;
}
export function checksum(): u32 {
  return digest(samples);
}
