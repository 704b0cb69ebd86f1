// What a load gives, and whether an access can trap. Two accesses that both succeed reach the same bytes if address
// plus offset agree under wrapping. They need not both succeed, though: the address wraps and the offset does not.
import type { MemoryAccess, MemoryHandle, Module, Operator } from "@reknit/ir-core";
import { upperBound, widthOf } from "./integers.js";
import { offsetIn, partsOf, type Term, type Terms } from "./terms.js";

const PAGE = 65536n;
/** How many earlier stores or accesses are searched. */
export const LOOK_BACK = 96;

export interface Access {
  readonly op: Operator;
  readonly imm: MemoryAccess;
  readonly address: Term;
  /** Address plus offset under wrapping, as a term without a constant and that constant. */
  readonly stem: Term;
  readonly start: bigint;
}

/** The contents of all memories: unknown, or those of `previous` after a plain store. */
export interface MemoryState {
  readonly id: number;
  readonly store?: { readonly access: Access; readonly value: Term; readonly previous: MemoryState };
}

/** Accesses that have succeeded, the latest first. */
export interface Witnesses {
  readonly access: Access;
  readonly previous: Witnesses | undefined;
  readonly length: number;
}

export function witnessed(previous: Witnesses | undefined, access: Access): Witnesses {
  return { access, previous, length: (previous?.length ?? 0) + 1 };
}

/** What two lists both end with. */
export function commonWitnesses(first: Witnesses | undefined, second: Witnesses | undefined): Witnesses | undefined {
  let [a, b] = [first, second];
  while (a !== b && a !== undefined && b !== undefined) {
    if (a.length > b.length) a = a.previous;
    else b = b.previous;
  }
  return a === b ? a : undefined;
}

/** How many bytes after the start of `from` the other starts, if that is a constant. */
function distance(from: Access, to: Access): bigint | undefined {
  if (from.stem !== to.stem || from.imm.memory !== to.imm.memory) return undefined;
  return BigInt.asIntN(widthOf(to.stem.type), to.start - from.start);
}

/** The value that a store left for the load, or else the earliest state in which the load gives what it gives now. */
export function resolveLoad(terms: Terms, load: Access, now: MemoryState): Term | MemoryState {
  let state = now;
  for (let steps = 0; state.store !== undefined && steps < LOOK_BACK; steps++) {
    const { access, value, previous } = state.store;
    const gap = distance(access, load);
    if (gap === undefined) break;
    if (gap < BigInt(access.op.accessBytes) && gap > -BigInt(load.op.accessBytes)) {
      const { op } = load;
      const isSameShape = op.type === access.op.type && op.accessBytes === access.op.accessBytes;
      if (gap !== 0n || !isSameShape || access.op.category !== "store") break;
      if (op.mnemonic === "load") return value;
      if (op.category !== "load" || !op.isInteger || op.signedness !== "unsigned") break;
      return terms.integer("and", value, terms.constant(value.type, (1n << BigInt(8 * load.op.accessBytes)) - 1n));
    }
    state = previous;
  }
  return state;
}

/** How many bytes at the top of the address space the memory never covers. */
export function unusedTop(module: Module, memory: MemoryHandle): bigint {
  // No machine holds anything near 2^64 bytes.
  if (memory.addressType === "i64") return 1n << 32n;
  const declared = (PAGE - (memory.max ?? PAGE)) * PAGE;
  return declared === 0n && module.assumptions.lastPageUnused ? PAGE : declared;
}

/** Whether an access succeeds, given others that do. `others` may be walked twice. */
export function cannotTrap(module: Module, access: Access, others: () => Iterable<Access>): boolean {
  const { memory, offset } = access.imm;
  const size = BigInt(access.op.accessBytes);
  const highest = upperBound(access.address) + offset;
  if (highest + size <= memory.min * PAGE) return true;
  const slack = unusedTop(module, memory);
  // Had address plus offset passed the top, the sum would wrap to at most `overrun`. It is known to be at least `floor`.
  let overrun = highest - (1n << BigInt(widthOf(access.address.type)));
  let floor: bigint | undefined;
  for (const other of others()) {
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

/** No access from here up succeeds, in a 32-bit memory that leaves its last page unused. */
const LAST_PAGE = -PAGE;

/**
 * `min(base, LAST_PAGE)`. Adding less than a page to it cannot wrap, so the sum traps just where `base` with that offset
 * does. It lets a loop stand for accesses that differ in their offsets, even if none of them is sure to run.
 */
export function clamped(terms: Terms, base: Term): Term {
  const top = terms.constant("i32", LAST_PAGE);
  return terms.select(terms.integer("lt_u", base, top), base, top);
}

/** The address and offset that do the same as an access through a `clamped` base. */
export function unclamped(module: Module, terms: Terms, imm: MemoryAccess, address: Term): [MemoryAccess, Term] {
  const [part, other] = partsOf(address);
  const added = offsetIn(address);
  if (part?.atom.kind !== "apply" || part.atom.op.name !== "select" || part.scale !== 1n || other !== undefined)
    return [imm, address];
  const [base] = part.atom.args;
  const isClamped = address.type === "i32" && part.atom === clamped(terms, base);
  const holds = isClamped && added >= 0n && added < PAGE && unusedTop(module, imm.memory) >= PAGE;
  return holds ? [{ ...imm, offset: imm.offset + added }, base] : [imm, address];
}

export function accessAt(terms: Terms, op: Operator, imm: MemoryAccess, address: Term, sum: Term): Access {
  return { op, imm, address, stem: terms.stem(sum), start: offsetIn(sum) };
}
