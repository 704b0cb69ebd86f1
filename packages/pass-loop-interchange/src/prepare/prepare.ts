import type { Loop } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { rerollLoops } from "@reknit/transform";
import { assumeLargeSizes } from "./assume.js";
import { hoistChoices } from "./choices.js";
import { cutDetours } from "./detours.js";
import { hoistArithmetic, hoistLoads, hoistSteadyParams } from "./hoist.js";
import { restoreIdioms } from "./idioms.js";
import { countInclusiveRanges } from "./inclusive.js";
import { inlineAccessors } from "./inline.js";
import { unrollPairs } from "./pairs.js";
import { rotateLoops } from "./rotate.js";
import { expandTables } from "./tables.js";
import { untangle } from "./untangle.js";
import { promoteGlobals, promoteSlots } from "./variables.js";
import { WorkingCopy } from "./working-copy.js";

/** A loop that cannot be rolled up within this can often be reordered as it is. */
const REROLL_BUDGET = 60_000;

/** Copies a nest, and strips from the copy what a compiler or a safe language wrapped around its loops. */
export function prepare(fn: Func, root: Loop): WorkingCopy {
  const copy = new WorkingCopy(fn, root);
  inlineAccessors(copy);
  cutDetours(copy);
  expandTables(copy);
  restoreIdioms(copy);
  copy.tidy();
  reroll(copy);
  hoistLoads(copy);
  if (promoteGlobals(copy)) {
    hoistSteadyParams(copy);
    copy.tidy();
    hoistLoads(copy);
  }
  if (promoteSlots(copy)) {
    copy.tidy();
    hoistLoads(copy);
  }
  countInclusiveRanges(copy);
  unrollPairs(copy);
  rotateLoops(copy);
  // Once a vectorized version is gone, the unrolled loop beside it has a plain start.
  if (assumeLargeSizes(copy) && reroll(copy)) assumeLargeSizes(copy);
  hoistChoices(copy);
  untangle(copy);
  hoistArithmetic(copy);
  copy.separateLoops();
  return copy;
}

function reroll(copy: WorkingCopy): boolean {
  const isInner = ({ children, header }: Loop): boolean => children.length === 0 && copy.root.contains(header);
  if (rerollLoops(copy.fn, isInner, REROLL_BUDGET) === 0) return false;
  copy.used.add("rerolled");
  copy.tidy();
  return true;
}
