// What a load gives, and which accesses have succeeded, along one path.
import { DEFAULT_PAGE_SIZE, type MemoryAccess, type Module } from "@reknit/ir-core";
import { unusedTop } from "../in-bounds.js";
import { areApart, distance, type SymbolicAccess } from "../words/accesses.js";
import { offsetIn, partsOf, type Term } from "../words/term.js";
import type { Terms } from "../words/terms.js";

/** How many earlier stores or accesses are searched. */
export const LOOK_BACK = 96;

/** The contents of all memories: unknown, or those of `previous` after a plain store. */
export interface MemoryState {
  readonly id: number;
  readonly store?: { readonly access: SymbolicAccess; readonly value: Term; readonly previous: MemoryState };
}

/** Accesses that have succeeded, the latest first. */
export interface Witnesses {
  readonly access: SymbolicAccess;
  readonly previous: Witnesses | undefined;
  readonly length: number;
}

export function witnessed(previous: Witnesses | undefined, access: SymbolicAccess): Witnesses {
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

/** The value that a store left for the load, or else the earliest state in which the load gives what it gives now. */
export function resolveLoad(terms: Terms, load: SymbolicAccess, now: MemoryState): Term | MemoryState {
  let state = now;
  for (let steps = 0; state.store !== undefined && steps < LOOK_BACK; steps++) {
    const { access, value, previous } = state.store;
    const gap = distance(access, load);
    if (gap === undefined) break;
    if (!areApart(access, load)) {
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

const PAGE = DEFAULT_PAGE_SIZE;
/** No access from here up succeeds, in a 32-bit memory whose `unusedTop` is this much. */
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
