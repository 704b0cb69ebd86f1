// An activation function over a static array.
import { digest, randomize } from "./harness";

export function leakyRelu(out: StaticArray<f32>, values: StaticArray<f32>, slope: f32): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    out[i] = value > 0 ? value : value * slope;
  }
}

const out = new StaticArray<f32>(4099), values = new StaticArray<f32>(4099);
export function setup(): void {
  randomize(values);
}
export function run(): void {
  for (let round = 0; round < 1000; round++) leakyRelu(out, values, 0.01);
}
export function checksum(): u32 {
  return digest(out);
}
