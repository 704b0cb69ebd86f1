// Moves particles between two walls, counting down.
import { digest, randomize } from "./harness";

export function step(positions: Float64Array, speeds: Float64Array, dt: f64): void {
  for (let i = positions.length - 1; i >= 0; i--) {
    positions[i] = Math.min(Math.max(positions[i] + speeds[i] * dt, -2), 2);
  }
}

const positions = new Float64Array(2003), speeds = new Float64Array(2003);
export function setup(): void {
  randomize(positions);
  randomize(speeds);
}
export function run(): void {
  for (let round = 0; round < 1000; round++) step(positions, speeds, 0.001);
}
export function checksum(): u32 {
  return digest(positions);
}
