// The look at a nest before anything is copied, cheapest test first. Nearly every loop of a real module ends here.
import { type Loop, loops } from "@reknit/analysis";
import type { Func, Reason } from "@reknit/ir-core";
import { checkShape } from "@reknit/loops";
import { reason } from "../reasons.js";
import { passesRowAndColumn } from "./accessors.js";
import { indicesIn, mayTakeLongSteps, walksAcross } from "./walks.js";

/** Whether moving a loop inward might pay. */
export function screen(fn: Func, root: Loop): true | Reason {
  const instructions = checkShape(root);
  const forest = fn.get(loops);
  const indices = indicesIn(instructions.filter(({ block }) => forest.loopOf(block) !== root));
  const mayPay =
    (mayTakeLongSteps(fn, root, indices) && walksAcross(fn, root, instructions, indices)) ||
    passesRowAndColumn(fn, root, instructions, indices);
  return mayPay || reason("already-in-order");
}
