import type { ByteRange, Induction } from "@reknit/analysis";
import type { Instruction, MemoryAccess, Value } from "@reknit/ir-core";

/** Fields this close belong to one object, so no array lies between them. */
const NEAR_BYTES = 16n;

export function bitsOf({ type }: Value): number {
  return type === "i32" ? 32 : 64;
}

/** The bytes that one execution of a load or store touches. */
export function accessRange(integers: Induction, { op, imm, args, block }: Instruction): ByteRange {
  const { memory, offset } = imm as MemoryAccess;
  const start = integers.at(args[0], block).bits(bitsOf(args[0]), false).plus(offset);
  return { memory, start, end: start.plus(op.accessBytes) };
}

/** Covers ranges whose ends differ by small constants with one. */
export function joinRanges(ranges: readonly ByteRange[]): ByteRange[] {
  const joined: ByteRange[] = [];
  for (const range of ranges) {
    const isNear = (difference: bigint | undefined): boolean =>
      difference !== undefined && -NEAR_BYTES <= difference && difference <= NEAR_BYTES;
    const position = joined.findIndex(
      ({ memory, start, end }) =>
        memory === range.memory && isNear(start.minus(range.start).constant) && isNear(end.minus(range.end).constant),
    );
    if (position < 0) {
      joined.push(range);
      continue;
    }
    const { memory, start, end } = joined[position];
    joined[position] = {
      memory,
      start: start.constantTerm < range.start.constantTerm ? start : range.start,
      end: end.constantTerm > range.end.constantTerm ? end : range.end,
    };
  }
  return joined;
}
