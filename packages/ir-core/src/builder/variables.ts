import type { Block, Value } from "../graph/nodes.js";
import type { ValueType } from "../module/types.js";

/** A mutable variable of a `Builder`. Until it is set, it holds zero or null. */
export interface Variable {
  readonly type: ValueType;
  readonly name: string | undefined;
}

/** What one block does with one variable. */
export interface BlockUse {
  readonly block: Block;
  /** If the block reads it before writing it, the placeholder for its value on entry. */
  read: Value | undefined;
  /** The last value that the block gives it. */
  written: Value | undefined;
}

export class VariableState implements Variable {
  /** At most one for each block. */
  readonly accesses: BlockUse[] = [];
  #latest: BlockUse | undefined;
  /** A prefix of `accesses`. Most front ends never go back to a block, and then it is never made. */
  #byBlock: Map<Block, BlockUse> | undefined;

  constructor(
    readonly type: ValueType,
    readonly name: string | undefined,
  ) {}

  /** `isRevisit` says that other blocks have used variables since this one first did. */
  accessIn(block: Block, isRevisit: boolean): BlockUse {
    if (this.#latest?.block === block) return this.#latest;
    let access = isRevisit ? this.#find(block) : undefined;
    if (access === undefined) {
      access = { block, read: undefined, written: undefined };
      this.accesses.push(access);
    }
    this.#latest = access;
    return access;
  }

  #find(block: Block): BlockUse | undefined {
    this.#byBlock ??= new Map();
    for (const access of this.accesses.slice(this.#byBlock.size)) this.#byBlock.set(access.block, access);
    return this.#byBlock.get(block);
  }
}
