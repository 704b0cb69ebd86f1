// Loop interchange: a nest that walks memory in long strides is rebuilt to walk it in order.
//
//   for (j = 0; j < cols; j++) {            if (in bounds, and mean apart from m) {
//     sum = 0;                                for (j…) mean[j] = 0;
//     for (i = 0; i < rows; i++)     =>       for (i…) for (j…) mean[j] += m[i * cols + j];
//       sum += m[i * cols + j];               for (j…) mean[j] /= rows;
//     mean[j] = sum / rows;                 } else {
//   }                                         the original nest
//                                           }
//
// The original uses one element of each cache line that it fetches, and the new nest all of them.
import { blockFrequency, estimateBytes, type Loop, loops } from "@reknit/analysis";
import { definePass, type Func, type FunctionContext } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { describe } from "./describe/describe.js";
import { rebuildNest } from "./emit/rebuild.js";
import { type Options, options } from "./options.js";
import { planOrder } from "./plan/plan.js";
import { prepare } from "./prepare/prepare.js";
import { orRefusal, Refusal } from "./refusal.js";
import { remarkOn, remarksFor } from "./remarks.js";
import { screen } from "./screen/screen.js";

/** Work on a nest takes time in the size of its function, so the sum of those sizes has a limit. */
const MAX_WORK = 400_000;
/** The cycles that an iteration saves once it no longer misses the cache. */
const SAVED_CYCLES = 20;

/** A pipeline may run the pass twice. The second run would take a nest in strips for one to reorder again. */
const earlierRuns = new WeakMap<Func, { readonly revision: number; readonly hasFired: boolean }>();

/** Reorders loop nests so that they walk memory in order, behind one run-time guard each. */
export default definePass({
  name: "loop-interchange",
  apiVersion: 1,
  description: "Reorder loop nests so that they walk memory in order",
  options,
  optional: true,
  mayChange: ({ loopDepth }) => loopDepth >= 2,
  runFunction(fn, context) {
    const earlier = earlierRuns.get(fn);
    if (earlier?.hasFired || earlier?.revision === fn.revision) return;
    const pending = context.get(loops).roots.toReversed();
    const size = fn.instructionIdBound;
    const { revision } = fn;
    let work = 0;
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      // Earlier nests have changed the function, but not this loop's header.
      const root = next.children.length > 0 ? context.get(loops).loopOf(next.header) : undefined;
      if (root?.header !== next.header) continue;
      const refusal = orRefusal(() => {
        screen(fn, root, context.options.force);
        work += size;
        if (work > MAX_WORK) throw new Refusal("too-large");
        interchange(fn, root, context);
      });
      if (refusal === undefined) continue;
      context.missed(next, refusal.reason);
      if (refusal.code !== "already-versioned") pending.push(...next.children.toReversed());
    }
    if (fn.revision !== revision) cleanUp(fn);
    earlierRuns.set(fn, { revision, hasFired: fn.revision !== revision });
  },
});

/** Throws a refusal, and then leaves the function as it was. */
function interchange(fn: Func, root: Loop, context: FunctionContext<Options>): void {
  const frequency = context.get(blockFrequency);
  const gain = SAVED_CYCLES * root.blocks().reduce((most, block) => Math.max(most, frequency.of(block)), 0);
  const bytesBefore = estimateBytes(fn.blocks());
  let refusal: Refusal | undefined;
  context.attempt(() => {
    refusal = orRefusal(() => {
      const copy = prepare(fn, root);
      const plan = planOrder(describe(copy), context.options);
      for (const remark of remarksFor(plan, copy.used)) context.applied(root, remark);
      if (rebuildNest(copy, plan, context.goal === "size" ? 1 : context.options.unroll))
        context.applied(root, remarkOn("unrolled"));
      const bytes = estimateBytes(fn.blocks()) - bytesBefore;
      if (!context.options.force && !context.requestGrowth({ bytes, gain })) throw new Refusal("growth-budget");
      return undefined;
    });
    return refusal === undefined;
  });
  if (refusal !== undefined) throw refusal;
}
