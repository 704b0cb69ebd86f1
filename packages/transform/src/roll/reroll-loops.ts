import { findUnrolledLoop, type Loop, loops, SearchBudget, survivingLoops } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { rollUp } from "./roll-up.js";

/** Rolls every unrolled loop that `isWanted` accepts, inner ones first, and says how many. `units` limits each search. */
export function rerollLoops(fn: Func, isWanted: (loop: Loop) => boolean = () => true, units?: number): number {
  let count = 0;
  for (const loop of survivingLoops(fn, fn.get(loops).innermostFirst())) {
    if (!isWanted(loop)) continue;
    const found = findUnrolledLoop(fn, loop, units === undefined ? undefined : new SearchBudget(units));
    if (found.kind !== "repeat") continue;
    rollUp(fn, found);
    count++;
  }
  return count;
}
