// Of the stores to a fixed place that the loop never reads, such as a shadow stack's slot, only the last shows.
import { dominators, type Instruction, type MemoryAccess } from "@reknit/ir-core";
import { splitEdge } from "@reknit/transform";
import { joinRanges } from "../dependence/arrays.js";
import { instructionsOf } from "../operations.js";
import { fixedPlaces, promoteSlots } from "./promote.js";
import type { Speculation } from "./speculation.js";

/** For a loop that tests at the bottom, and in which nothing can trap or call. */
export function sinkStores(speculation: Speculation): void {
  const { fn, root } = speculation;
  const [{ block: latch }] = root.backEdges;
  const tree = fn.get(dominators);
  const isStore = ({ results, imm }: Instruction): boolean =>
    results.length === 0 && !(imm as MemoryAccess).memory.shared;
  const places = fixedPlaces(speculation).filter((touches) => touches.every(isStore));
  const surelyRuns = ({ block }: Instruction): boolean => tree.dominates(block, latch);
  const sunk = new Set(places.filter((touches) => touches.every(surelyRuns)).flat());
  const stores = instructionsOf(root).filter((each) => sunk.has(each));
  const operands = stores.flatMap(({ args }) => speculation.operandFor(args[0]) ?? []);
  if (stores.length > 0 && operands.length === stores.length) {
    const exit = latch.outgoing.find(({ target }) => !root.contains(target));
    const landing = splitEdge(fn, exit as NonNullable<typeof exit>);
    // They keep their order, so they may overlap each other.
    for (const bytes of joinRanges(
      stores.map((store, index) => speculation.bytesOf({ op: store.op, imm: store.imm, operands: [operands[index]] })),
    )) {
      speculation.oblige({ kind: "exclusive", bytes, isLoopOnly: true });
    }
    for (const [index, store] of stores.entries()) {
      speculation.requireInBounds(store, operands[index]);
      fn.move(store, landing.terminator);
    }
    speculation.used.add("stores-sunk");
  }
  // A fixed value leaves the same bytes in any order, so such a store may stay.
  const varies = ({ args, isRemoved, block }: Instruction): boolean =>
    !isRemoved && root.contains(block) && !root.isInvariant(args[1]);
  promoteSlots(
    speculation,
    places.filter((touches) => touches.some(varies)),
    true,
  );
}
