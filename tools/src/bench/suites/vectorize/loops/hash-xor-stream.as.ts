// Adds a key stream to a message, in place.
import { digest, randomize } from "./harness";

export function encrypt(message: Uint8Array, stream: Uint8Array): void {
  for (let i = 0; i < message.length; i++) message[i] ^= stream[i];
}

const message = new Uint8Array(8009), stream = new Uint8Array(8192);
export function setup(): void {
  randomize(message);
  randomize(stream);
}
export function run(): void {
  for (let round = 0; round < 201; round++) encrypt(message, stream);
}
export function checksum(): u32 {
  return digest(message);
}
