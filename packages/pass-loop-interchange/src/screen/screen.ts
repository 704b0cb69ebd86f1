// The look at a nest before anything is copied, cheapest test first. Nearly every loop of a real module ends here.
import { type Loop, loops } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { checkShape, objectionTo } from "../operations.js";
import { detourTo } from "../prepare/detours.js";
import { isSmallCall } from "../prepare/inline.js";
import { Refusal } from "../refusal.js";
import { passesRowAndColumn } from "./accessors.js";
import { isFallback } from "./fallback.js";
import { followsRowPointer, indicesIn, mayTakeLongSteps, walksAcross } from "./walks.js";

const MAX_DEPTH = 10;

/** Refuses a loop unless moving it inward might pay and might be allowed. Edits nothing. */
export function screen(fn: Func, root: Loop, isForced: boolean): void {
  const instructions = checkShape(root);
  const forest = fn.get(loops);
  if (root.blocks().some((block) => (forest.loopOf(block)?.depth ?? 0) - root.depth >= MAX_DEPTH))
    throw new Refusal("too-large");
  const indices = indicesIn(instructions.filter(({ block }) => forest.loopOf(block) !== root));
  const mayPay =
    isForced ||
    (mayTakeLongSteps(fn, root, indices) && walksAcross(fn, root, instructions, indices)) ||
    passesRowAndColumn(fn, root, instructions, indices);
  if (!mayPay)
    throw new Refusal(
      indices.some((each) => followsRowPointer(fn, root, each)) ? "irregular-address" : "already-in-order",
    );
  if (isFallback(fn, root.header)) throw new Refusal("already-versioned");
  for (const instruction of instructions) {
    const objection = isSmallCall(instruction) ? undefined : objectionTo(fn, instruction);
    if (objection !== undefined && detourTo(fn, root, instruction) === undefined) throw objection;
  }
}
