// What addresses, as expressions, prove about accesses: that two are apart, or that one is in bounds.
import type { MemoryAccess } from "@reknit/ir-core";
import {
  allOnes,
  asSum,
  type Expression,
  integerOperation,
  integerValue,
  widthOf,
  withConstant,
} from "./expression.js";

export interface Access {
  readonly address: Expression;
  readonly imm: MemoryAccess;
  readonly bytes: bigint;
}

/** Addresses that differ by a constant are apart if they are so modulo the address width, whether or not they wrap. */
export function areApart(a: Access, b: Access): boolean {
  const [first, second] = [asSum(a.address), asSum(b.address)];
  if (a.imm.memory !== b.imm.memory || first.terms !== second.terms) return false;
  const mask = allOnes(a.address.type);
  const distance = (second.offset + b.imm.offset - first.offset - a.imm.offset) & mask;
  return distance >= a.bytes && distance + b.bytes <= mask + 1n;
}

/** Memories never shrink and offsets never wrap, so an access that succeeded vouches for all bytes below its end. */
export function isInBounds(access: Access, succeeded: readonly Access[]): boolean {
  const { address, imm, bytes } = access;
  const end = imm.offset + bytes;
  if (upperBound(address, 0) + end <= imm.memory.min << 16n) return true;
  return succeeded.some(
    (other) => other.address === address && other.imm.memory === imm.memory && end <= other.imm.offset + other.bytes,
  );
}

const MAX_BOUND_DEPTH = 4;

function upperBound(expression: Expression, depth: number): bigint {
  const largest = allOnes(expression.type);
  const operation = depth < MAX_BOUND_DEPTH ? integerOperation(expression) : "";
  const [operand, constant] = (expression.args.length === 2 && withConstant(expression, operation)) || [];
  let bound = integerValue(expression) ?? largest;
  if (operation === "load8_u") bound = 0xffn;
  else if (operation === "load16_u") bound = 0xffffn;
  else if (operand !== undefined && constant !== undefined) {
    const shift = constant % BigInt(widthOf(expression.type));
    if (operation === "and") bound = constant;
    else if (operation === "add") bound = upperBound(operand, depth + 1) + constant;
    else if (operation === "shl") bound = upperBound(operand, depth + 1) << shift;
    else if (operation === "shr_u") bound = upperBound(operand, depth + 1) >> shift;
  }
  // A bound that does not fit may have wrapped to anything.
  return bound >> BigInt(widthOf(expression.type)) === 0n ? bound : largest;
}
