export function pushLeb128(bytes: number[], number: number): number[] {
  let rest = number;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

export const leb128 = (number: number): number[] => pushLeb128([], number);
