// The bytes that a string takes in UTF-8, if it has no surrogates.
import { digest, randomize } from "./harness";

export function utf8Length(text: string): i32 {
  let bytes = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    bytes += unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
  }
  return bytes;
}

const units = new Array<i32>(6007);
let text = "";
export function setup(): void {
  randomize(units);
  text = String.fromCharCodes(units.map<i32>((unit) => unit & (unit & 0xf0000 ? 0x7f : 0xfff)));
}
export function run(): u32 {
  let sum: u32 = 0;
  for (let round = 0; round < 1000; round++) sum = 31 * sum + <u32>utf8Length(text);
  return sum;
}
export function checksum(): u32 {
  return digest(units);
}
