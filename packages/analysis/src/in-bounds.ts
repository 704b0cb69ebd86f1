// When a load or store cannot trap. A memory never shrinks, so what is in bounds once stays so.
import type { MemoryHandle, Module } from "@reknit/ir-core";
import { distance, type SymbolicAccess } from "./words/accesses.js";
import { upperBound } from "./words/integers.js";
import { widthOf } from "./words/term.js";

/** Whether the memory has the bytes below `end` from the start. */
export function isAlwaysInBounds(memory: MemoryHandle, end: number | bigint): boolean {
  return end <= memory.min * memory.pageSize;
}

/** How many bytes at the top of the address space the memory never covers. */
export function unusedTop(module: Module, memory: MemoryHandle): bigint {
  // No machine holds anything near 2^64 bytes.
  if (memory.addressType === "i64") return 1n << 32n;
  const declared = memory.max === undefined ? 0n : (1n << 32n) - memory.max * memory.pageSize;
  return declared === 0n && module.assumptions.lastPageUnused ? memory.pageSize : declared;
}

/** Whether an access succeeds, given others that do. */
export function cannotTrap(module: Module, access: SymbolicAccess, others: Iterable<SymbolicAccess>): boolean {
  const { memory, offset } = access.imm;
  const size = BigInt(access.op.accessBytes);
  const highest = upperBound(access.address) + offset;
  if (isAlwaysInBounds(memory, highest + size)) return true;
  const slack = unusedTop(module, memory);
  // Had address plus offset passed the top, the sum would wrap to at most `overrun`. It is known to be at least `floor`.
  let overrun = highest - (1n << BigInt(widthOf(access.address.type)));
  let floor: bigint | undefined;
  for (const other of others) {
    const gap = distance(other, access);
    if (gap === undefined) continue;
    // The other access began at or above its own offset, so stepping down that far does not wrap.
    const least = other.imm.offset + gap;
    const beyond = gap - BigInt(other.op.accessBytes);
    if (beyond + size <= 0n && least >= (floor ?? 0n)) floor = least;
    if (least >= offset && beyond - slack < overrun) overrun = beyond - slack;
    if (floor !== undefined && floor > overrun) return true;
  }
  return false;
}
