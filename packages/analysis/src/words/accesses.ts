// Two accesses that both succeed reach the same bytes if address plus offset agree under wrapping. They need not both
// succeed, though: the address wraps and the offset does not.
import type { MemoryAccess, Operator } from "@reknit/ir-core";
import { offsetIn, type Term, widthOf } from "./term.js";
import type { Terms } from "./terms.js";

/** A load or store whose address is a term. */
export interface SymbolicAccess {
  readonly op: Operator;
  readonly imm: MemoryAccess;
  readonly address: Term;
  /** Address plus offset under wrapping, as a term without a constant and that constant. */
  readonly stem: Term;
  readonly start: bigint;
}

export function accessAt(
  terms: Terms,
  op: Operator,
  imm: MemoryAccess,
  address: Term,
  sum: Term = terms.plus(address, imm.offset),
): SymbolicAccess {
  return { op, imm, address, stem: terms.stem(sum), start: offsetIn(sum) };
}

/** How many bytes after the start of `from` the other starts, if that is a constant. */
export function distance(from: SymbolicAccess, to: SymbolicAccess): bigint | undefined {
  if (from.stem !== to.stem || from.imm.memory !== to.imm.memory) return undefined;
  return BigInt.asIntN(widthOf(to.stem.type), to.start - from.start);
}

/** Whether two accesses are a known distance apart, and share no byte. */
export function areApart(a: SymbolicAccess, b: SymbolicAccess): boolean {
  const gap = distance(a, b);
  return gap !== undefined && (gap >= BigInt(a.op.accessBytes) || gap <= -BigInt(b.op.accessBytes));
}
