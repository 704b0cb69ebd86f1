import type { Loop } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { rerollLoops } from "@reknit/transform";
import { checkOperation, checkShape } from "../screen.js";
import { assumeLargeSizes } from "./assume.js";
import { promoteGlobals } from "./globals.js";
import { hoistArithmetic, hoistLoads } from "./hoist.js";
import { inlineAccessors } from "./inline.js";
import { rotateLoops } from "./rotate.js";
import { WorkingCopy } from "./working-copy.js";

/** Copies a nest, and strips from the copy what a compiler or a safe language wrapped around its loops. */
export function prepare(fn: Func, root: Loop): WorkingCopy {
  const copy = new WorkingCopy(fn, root);
  inlineAccessors(copy);
  for (const instruction of checkShape(copy.root)) checkOperation(fn, instruction);
  copy.tidy();
  if (rerollLoops(fn, (loop) => loop.children.length === 0 && copy.root.contains(loop.header)) > 0) {
    copy.used.add("rerolled");
    copy.tidy();
  }
  hoistLoads(copy);
  rotateLoops(copy);
  hoistArithmetic(copy);
  promoteGlobals(copy);
  copy.tidy();
  assumeLargeSizes(copy);
  hoistArithmetic(copy);
  copy.separateLoops();
  return copy;
}
