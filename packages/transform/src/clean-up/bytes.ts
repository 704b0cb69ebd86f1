// Estimates of encoded size, by which a rewrite is judged.
import type { Constant } from "@reknit/ir-core";

/** A `local.get`, `local.set` or `local.tee`. */
export const LOCAL_BYTES = 2;

/** An integer constant with its opcode. */
export function integerBytes(value: number): number {
  let bytes = 2;
  for (let limit = 64; value >= limit || value < -limit; limit *= 128) bytes++;
  return bytes;
}

export function constantBytes(constant: Constant): number {
  if ("value" in constant) return integerBytes(Number(constant.value));
  return constant.kind === "f32" ? 5 : constant.kind === "f64" ? 9 : 18;
}
