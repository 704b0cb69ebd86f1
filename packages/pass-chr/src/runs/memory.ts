// What addresses, as expressions, prove about accesses: that two are apart, or that one is in bounds.
import type { MemoryAccess } from "@reknit/ir-core";
import {
  allOnes,
  asSum,
  type Expression,
  type Expressions,
  integerOperation,
  integerValue,
  widthOf,
  withConstant,
} from "./expression.js";

const PAGE = 65536n;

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
  if (upperBound(address, 0) + end <= imm.memory.min * PAGE) return true;
  return succeeded.some(
    (other) => other.address === address && other.imm.memory === imm.memory && end <= other.imm.offset + other.bytes,
  );
}

/** One distance for all loads, so that the fields of a record share one test. It fails once in a thousand places. */
const REACH = 64n;

/**
 * A test that shows an access to be in bounds, if it lies just beyond one that succeeded: a memory is whole pages, so it
 * is enough that no page ends in between.
 */
export function samePageTest(table: Expressions, access: Access, succeeded: readonly Access[]): Expression | undefined {
  const sum = asSum(access.address);
  for (const { address, imm, bytes } of succeeded) {
    const known = asSum(address);
    if (imm.memory !== access.imm.memory || known.terms !== sum.terms) continue;
    const last = imm.offset + bytes - 1n;
    const distance = (sum.offset - known.offset) & allOnes(address.type);
    if (distance + access.imm.offset + access.bytes - 1n > last + REACH) continue;
    const inPage = table.apply("and", table.apply("add", address, last), PAGE - 1n);
    return table.apply("lt_u", inPage, PAGE - REACH);
  }
  return undefined;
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
