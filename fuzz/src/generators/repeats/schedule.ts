// The orders that a compiler's scheduler gives to copies, which a pass must see through, or refuse.
import type { Func, Instruction } from "@reknit/ir-core";
import type { Random } from "../../random.js";

/** Schedules each block as a compiler would that knows its arrays apart: loads early, so that copies interleave. */
export function hoistLoads(fn: Func): void {
  for (const block of fn.blocks()) {
    const [body, end] = [block.instructions().slice(0, -1), block.terminator];
    const late = new Set<Instruction | undefined>();
    for (const instruction of body) {
      const isMovable = instruction.op.writes.length === 0 && !instruction.op.calls;
      if (!isMovable || instruction.args.some((arg) => late.has(arg.instruction))) late.add(instruction);
    }
    for (const instruction of body) if (late.has(instruction)) fn.move(instruction, end);
  }
}

/** Moves some stores past the next, as a scheduler would that knows them apart. */
export function swapStores(random: Random, fn: Func): void {
  for (const block of fn.blocks()) {
    const stores = block.instructions().filter(({ op }) => op.category === "store");
    for (let at = 1; at + 1 < stores.length; at += 2) {
      if (random.chance(0.5)) fn.move(stores[at], stores[at + 1].next as Instruction);
    }
  }
}
