// Effects say which memory or global some code touches. A location says which bytes.
import type { FieldAccess, GlobalHandle, MemoryHandle } from "@reknit/ir-core";
import type { Effects } from "./effects.js";

/**
 * A global, a mutable field of the struct `base`, or some bytes of a memory at a known distance from a base. An `add`
 * wraps and an `offset` does not, but for an access that does not trap the two agree, so `start` counts both. Answers
 * hold only for such accesses.
 */
export class Location {
  /** How far from its base a location may start, either way, so that no two are a whole address space apart. */
  static readonly reach: number = 2 ** 30;

  constructor(
    readonly owner: MemoryHandle | GlobalHandle | FieldAccess,
    /** Any number that is the same only for equal addresses. */
    readonly base: number = 0,
    readonly start: number = 0,
    readonly size: number = 1,
  ) {}

  /** Another thread may change it at any time. */
  get isShared(): boolean {
    return this.owner.kind === "memory" && this.owner.shared;
  }

  mayOverlap(other: Location): boolean {
    const { owner, start } = this;
    if (owner.kind === "field" || other.owner.kind === "field") return isSameField(owner, other.owner);
    // Any two imports may be one object.
    const mayBeOne = owner.kind === other.owner.kind && owner.import !== undefined && other.owner.import !== undefined;
    if (owner !== other.owner && !mayBeOne) return false;
    return this.base !== other.base || (start < other.start + other.size && other.start < start + this.size);
  }

  /** Whether it surely has every byte of the other. */
  covers(other: Location): boolean {
    const { start } = this;
    const isAround = start <= other.start && other.start + other.size <= start + this.size;
    return this.base === other.base && isAround && (this.owner === other.owner || isSameField(this.owner, other.owner));
  }

  /** Whether code with these effects may change it, or let another thread's change show. */
  isClobberedBy(effects: Effects): boolean {
    const { owner } = this;
    if (owner.kind === "global") return effects.writesState && effects.writesGlobal(owner);
    if (owner.kind === "field") return effects.writesHeap;
    return effects.writesMemory(owner) || (owner.shared && effects.isAtomic);
  }

  /** Whether code with these effects may read it, or let another thread do so. */
  isObservedBy(effects: Effects): boolean {
    const { owner } = this;
    if (effects.isAtomic) return true;
    if (owner.kind === "field") return effects.readsHeap;
    return effects.readsState && (owner.kind === "global" ? effects.readsGlobal(owner) : effects.readsMemory(owner));
  }
}

/** A struct may be named by any of its supertypes, but a field has the same position in all of them. */
function isSameField(a: Location["owner"], b: Location["owner"]): boolean {
  return a.kind === "field" && b.kind === "field" && a.field === b.field;
}
