// Control height reduction. Branches that nearly always go one way are tested together, ahead of time:
//
//   if (w & 1) a();                     if ((w & 7) == 0) {
//   x += 1;                               x += 1;
//   if (w & 2) b();              =>     } else {
//   if (w & 4) c();                       the original code
//                                       }
//
//   for (i = 0; i < n; i++) {           if (n <= length) {
//     if (i >= length) trap();   =>       for (i = 0; i < n; i++) sum += p[i];
//     sum += p[i];                      } else {
//   }                                     the original loop
//                                       }
//
// The likely path then has fewer branches, and none of the merges and calls that keep an engine from using registers.
import { definePass } from "@reknit/ir-core";
import { Budget } from "./budget.js";
import { isCold } from "./heat.js";
import { guardLoops } from "./loops/guard-loops.js";
import { options } from "./options.js";
import { refusal } from "./reasons.js";
import { mergeRuns } from "./runs/merge-runs.js";

/** The control height reduction pass. */
export default definePass({
  name: "chr",
  apiVersion: 1,
  description: "Merge strongly biased branches into one test, and move checks in front of their loops",
  options,
  optional: true,
  cacheable: true,
  mayChange: ({ loopDepth, choiceCount }, { options }) =>
    choiceCount >= options.mergeThreshold || (options.loops && loopDepth > 0),
  runFunction(fn, context) {
    if (isCold(fn, context.options)) {
      context.missed(fn.entry, refusal("cold"));
      return;
    }
    const budget = new Budget(fn, context);
    if (context.options.loops) guardLoops(fn, context, budget);
    mergeRuns(fn, context, budget);
  },
});
