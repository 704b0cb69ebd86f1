import type { Loop } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { rerollLoops } from "@reknit/transform";
import { assumeLargeSizes } from "./assume.js";
import { hoistChoices } from "./choices.js";
import { cutDetours } from "./detours.js";
import { hoistArithmetic, hoistLoads, hoistSteadyParams } from "./hoist.js";
import { inlineAccessors } from "./inline.js";
import { rotateLoops } from "./rotate.js";
import { expandTables } from "./tables.js";
import { untangle } from "./untangle.js";
import { promoteGlobals, promoteSlots } from "./variables.js";
import { WorkingCopy } from "./working-copy.js";

/** Copies a nest, and strips from the copy what a compiler or a safe language wrapped around its loops. */
export function prepare(fn: Func, root: Loop): WorkingCopy {
  const copy = new WorkingCopy(fn, root);
  inlineAccessors(copy);
  cutDetours(copy);
  expandTables(copy);
  copy.tidy();
  reroll(copy);
  hoistLoads(copy);
  if (promoteGlobals(copy)) {
    hoistSteadyParams(copy);
    copy.tidy();
    hoistLoads(copy);
  }
  rotateLoops(copy);
  hoistArithmetic(copy);
  if (promoteSlots(copy)) {
    copy.tidy();
    hoistLoads(copy);
  }
  // Once a vectorized version is gone, the unrolled loop beside it has a plain start.
  if (assumeLargeSizes(copy) && reroll(copy)) assumeLargeSizes(copy);
  hoistChoices(copy);
  untangle(copy);
  hoistArithmetic(copy);
  copy.separateLoops();
  return copy;
}

function reroll(copy: WorkingCopy): boolean {
  const count = rerollLoops(copy.fn, (loop) => loop.children.length === 0 && copy.root.contains(loop.header));
  if (count === 0) return false;
  copy.used.add("rerolled");
  copy.tidy();
  return true;
}
