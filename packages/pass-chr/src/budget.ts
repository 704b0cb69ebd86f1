import type { Block, Func } from "@reknit/ir-core";

/** Small functions hold the hottest loops, and a share of their size would not buy one copy. */
const FREE_INSTRUCTIONS = 2000;

export function countInstructions(blocks: Iterable<Block>): number {
  let count = 0;
  for (const block of blocks) for (let at = block.first; at !== undefined; at = at.next) count++;
  return count;
}

/** How many more instructions a function may gain. */
export class Budget {
  #left: number;

  constructor(fn: Func, maxGrowth: number) {
    this.#left = FREE_INSTRUCTIONS + maxGrowth * countInstructions(fn.blocks());
  }

  allows(instructions: number): boolean {
    return instructions <= this.#left;
  }

  spend(instructions: number): void {
    this.#left -= instructions;
  }
}
