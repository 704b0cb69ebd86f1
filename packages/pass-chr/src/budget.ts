import type { Block, Func } from "@reknit/ir-core";
import type { Context } from "./options.js";

/** Small functions hold the hottest loops, and a share of their size would not buy one copy. */
const FREE_INSTRUCTIONS = 2000;
const BYTES_PER_INSTRUCTION = 3;

export function countInstructions(blocks: Iterable<Block>): number {
  let count = 0;
  for (const block of blocks) for (let at = block.first; at !== undefined; at = at.next) count++;
  return count;
}

/** Holds copies to the pass's own limit for a function, and to the module's growth budget. */
export class Budget {
  #left: number;

  constructor(
    fn: Func,
    private readonly context: Context,
  ) {
    this.#left = FREE_INSTRUCTIONS + context.options.maxGrowth * countInstructions(fn.blocks());
  }

  allows(instructions: number): boolean {
    return instructions <= this.#left;
  }

  /** Says whether both allow it. */
  spend(instructions: number, gain: number): boolean {
    const { context } = this;
    if (!this.allows(instructions)) return false;
    if (!context.options.force && !context.requestGrowth({ bytes: BYTES_PER_INSTRUCTION * instructions, gain }))
      return false;
    this.#left -= instructions;
    return true;
  }
}
