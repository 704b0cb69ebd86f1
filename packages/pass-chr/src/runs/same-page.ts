// A test that shows a load to be in bounds, if it lies just beyond an access that succeeded: a memory is whole pages, so
// it is enough that no page ends in between.
import { allOnes, type SymbolicAccess, type Term, type VerbatimTerms } from "@reknit/analysis";

export interface WrittenAccess extends SymbolicAccess {
  /** The address as the code computes it. */
  readonly operand: Term;
}

/** One distance for all loads, so that the fields of a record share one test. It fails once in a thousand places. */
const REACH = 64n;

const lastByte = ({ op, imm }: SymbolicAccess): bigint => imm.offset + BigInt(op.accessBytes - 1);

export function samePageTest(
  table: VerbatimTerms,
  load: WrittenAccess,
  succeeded: readonly WrittenAccess[],
): Term | undefined {
  const { pageSize } = load.imm.memory;
  if (pageSize <= REACH) return undefined;
  for (const other of succeeded) {
    if (other.imm.memory !== load.imm.memory || other.stem !== load.stem) continue;
    const ahead = (table.split(load.operand).offset - table.split(other.operand).offset) & allOnes(load.stem.type);
    if (ahead + lastByte(load) > lastByte(other) + REACH) continue;
    const inPage = table.apply("and", table.apply("add", other.operand, lastByte(other)), pageSize - 1n);
    return table.apply("lt_u", inPage, pageSize - REACH);
  }
  return undefined;
}
