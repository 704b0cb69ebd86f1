// What a piece of code may do, as a value. State is a set of bits; objects that may be the same share a bit.
import type { GlobalHandle, MemoryHandle, TableHandle, TrapKind } from "@reknit/ir-core";

const trapKinds: readonly TrapKind[] = [
  "unreachable",
  "memory-out-of-bounds",
  "table-out-of-bounds",
  "divide-by-zero",
  "integer-overflow",
  "invalid-conversion",
  "null-call",
  "signature-mismatch",
  "null-reference",
  "array-out-of-bounds",
  "cast-failure",
  "allocation-too-large",
  "unaligned-atomic",
  "wait-on-unshared",
  "stack-overflow",
];

const TRAPS = (1 << trapKinds.length) - 1;
export const THROWS = 1 << 16;
export const DIVERGES = 1 << 17;
export const ATOMIC = 1 << 18;
export const SHARED = 1 << 19;
const STOPS = TRAPS | THROWS | DIVERGES;

export function trapFlags(kinds: readonly TrapKind[]): number {
  return kinds.reduce((flags, kind) => flags | (1 << trapKinds.indexOf(kind)), 0);
}

/** Eight bits each for memories, their sizes and tables, and then these. */
export const DATA = 1 << 24;
export const ELEMENTS = 1 << 25;
export const GLOBALS = 1 << 26;
/** The mutable fields and elements of all structs and arrays. */
export const HEAP = 1 << 27;
/** An allocation writes this, so nothing takes two for one. No code can read it, so their order never shows. */
export const ALLOCATOR = 1 << 28;
const MEMORIES = 0xff;
const EVERYTHING = (1 << 29) - 1;

/** Any two imports may be one object, so all get slot 0. Definitions share a slot only when there are too many. */
function slotOf(handle: MemoryHandle | TableHandle | GlobalHandle, slots: number): number {
  return handle.import === undefined ? 1 + (handle.index % (slots - 1)) : 0;
}

export const memoryBit = (memory: MemoryHandle): number => 1 << slotOf(memory, 8);
export const memorySizeBit = (memory: MemoryHandle): number => memoryBit(memory) << 8;
export const tableBit = (table: TableHandle): number => 1 << (16 + slotOf(table, 8));
export const globalBit = (global: GlobalHandle): bigint => 1n << BigInt(slotOf(global, 4096));

/** What some code may do besides computing its results. It never changes; `union` describes more code at once. */
export class Effects {
  /** Code whose results depend on its operands alone. */
  static readonly none: Effects = new Effects(0, 0, 0, 0n, 0n);
  /** Code about which nothing is known, such as the host's. */
  static readonly anything: Effects = new Effects(STOPS | ATOMIC | SHARED, EVERYTHING, EVERYTHING, -1n, -1n);

  /** @internal */
  constructor(
    private readonly flags: number,
    private readonly reads: number,
    private readonly writes: number,
    /** Which globals, when `reads` or `writes` has `GLOBALS`. */
    private readonly globalReads: bigint,
    private readonly globalWrites: bigint,
  ) {}

  /** It neither reads nor writes state, and always comes to its end. */
  get isPure(): boolean {
    return (this.flags | this.reads | this.writes) === 0;
  }

  get readsState(): boolean {
    return this.reads !== 0;
  }

  /** Allocating counts: running it twice is not the same as running it once. */
  get writesState(): boolean {
    return this.writes !== 0;
  }

  /** It writes something that shows even if its results are unused. */
  get writesVisibly(): boolean {
    return (this.writes & ~ALLOCATOR) !== 0;
  }

  get readsHeap(): boolean {
    return (this.reads & HEAP) !== 0;
  }

  get writesHeap(): boolean {
    return (this.writes & HEAP) !== 0;
  }

  get mayTrap(): boolean {
    return (this.flags & TRAPS) !== 0;
  }

  get mayThrow(): boolean {
    return (this.flags & THROWS) !== 0;
  }

  /** It may run, or wait, for ever. */
  get mayDiverge(): boolean {
    return (this.flags & DIVERGES) !== 0;
  }

  /** It orders accesses to shared memories. */
  get isAtomic(): boolean {
    return (this.flags & ATOMIC) !== 0;
  }

  /** It accesses a memory that another thread may change at any time. */
  get isShared(): boolean {
    return (this.flags & SHARED) !== 0;
  }

  /** The ways in which it may trap. */
  trapKinds(): TrapKind[] {
    return trapKinds.filter((_, bit) => (this.flags & (1 << bit)) !== 0);
  }

  /** Whether it may read the contents of this memory, or without an argument of any. */
  readsMemory(memory?: MemoryHandle): boolean {
    return (this.reads & (memory === undefined ? MEMORIES : memoryBit(memory))) !== 0;
  }

  /** Whether it may write to or grow this memory, or without an argument any. */
  writesMemory(memory?: MemoryHandle): boolean {
    return (this.writes & (memory === undefined ? MEMORIES : memoryBit(memory))) !== 0;
  }

  growsMemory(memory: MemoryHandle): boolean {
    return (this.writes & memorySizeBit(memory)) !== 0;
  }

  readsGlobal(global: GlobalHandle): boolean {
    return global.mutable && (this.globalReads & globalBit(global)) !== 0n;
  }

  writesGlobal(global: GlobalHandle): boolean {
    return global.mutable && (this.globalWrites & globalBit(global)) !== 0n;
  }

  /** Whether running this code may change what the other reads. */
  clobbers(reader: Effects): boolean {
    if (this.isAtomic && reader.isShared) return true;
    return overlap(this.writes & reader.reads, this.globalWrites, reader.globalReads);
  }

  /** The effects of both. It allocates only if neither covers the other. */
  union(other: Effects): Effects {
    if (this.covers(other)) return this;
    if (other.covers(this)) return other;
    return new Effects(
      this.flags | other.flags,
      this.reads | other.reads,
      this.writes | other.writes,
      this.globalReads | other.globalReads,
      this.globalWrites | other.globalWrites,
    );
  }

  /** @internal */
  conflictsWith(other: Effects, trapsNeverHappen: boolean): boolean {
    if (this.blocks(other, trapsNeverHappen) || other.blocks(this, trapsNeverHappen)) return true;
    if (overlap(this.writes & other.writes & ~ALLOCATOR, this.globalWrites, other.globalWrites)) return true;
    if ((this.flags & STOPS) === 0 || (other.flags & STOPS) === 0) return false;
    // Both may stop. Which does so first is invisible only if there is just one way to, and it carries no payload.
    const ways = (this.flags | other.flags) & STOPS;
    if (trapsNeverHappen && (ways & ~TRAPS) === 0) return false;
    return (ways & (ways - 1)) !== 0 || ways === THROWS;
  }

  private blocks(other: Effects, trapsNeverHappen: boolean): boolean {
    if (this.clobbers(other) || (this.flags & other.flags & ATOMIC) !== 0) return true;
    const stops = this.flags & (trapsNeverHappen ? THROWS | DIVERGES : STOPS);
    return stops !== 0 && (other.writesVisibly || other.isAtomic);
  }

  private covers(other: Effects): boolean {
    if (((other.flags & ~this.flags) | (other.reads & ~this.reads) | (other.writes & ~this.writes)) !== 0) return false;
    if (((other.reads | other.writes) & GLOBALS) === 0) return true;
    return ((other.globalReads & ~this.globalReads) | (other.globalWrites & ~this.globalWrites)) === 0n;
  }
}

function overlap(common: number, globals: bigint, otherGlobals: bigint): boolean {
  if (common !== GLOBALS) return common !== 0;
  return globals === otherGlobals || (globals & otherGlobals) !== 0n;
}
