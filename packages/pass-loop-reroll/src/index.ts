// Loop rerolling: copies of the same code become one loop.
//
//   for (i = 0; i < (n & ~3); i += 4) {
//     y[i] += x[i]; y[i+1] += x[i+1]; y[i+2] += x[i+2]; y[i+3] += x[i+3];      =>      for (i = 0; i < n; i++)
//   }                                                                                    y[i] += x[i];
//   for (; i < n; i++) y[i] += x[i];
//
// Compilers unroll for speed, and everyone who downloads the module pays for it, in code that hardly runs too.
import { bodyBytes, callGraphOf, frame } from "@reknit/analysis";
import { definePass, type Func, type FunctionContext, option } from "@reknit/ir-core";
import { reasons } from "./remarks.js";
import { type Options, Roller } from "./roller.js";

/** The loops that do much more work also keep many values alive. Without them, a recursive function may keep its frame. */
const GENTLE_SLOWDOWN = 40;

/** Turns unrolled loops, their remainders and straight-line repeats into plain loops, wherever that saves bytes. */
export default definePass({
  name: "loop-reroll",
  apiVersion: 1,
  description: "Turn unrolled and repeated code back into loops",
  goal: "size",
  optional: true,
  cacheable: true,
  options: {
    hotCount: option.int({ default: 1000, min: 1, description: "With a profile, leave code that ran this often" }),
    maxSlowdown: option.int({
      default: 0,
      min: 0,
      description: "How many percent more work a loop may do than its copies; 0 for no limit",
    }),
    effort: option.int({ default: 250, min: 0, max: 100_000, description: "Steps of search for each instruction" }),
    force: option.boolean({ default: false, description: "Make loops even where they are no smaller, for testing" }),
  },
  // A rolled loop is often slower, and without a profile any code may be hot.
  mayChange: (_, { goal, hasProfile }) => goal === "size" || hasProfile,
  runFunction(fn, context) {
    if (context.goal === "speed" && fn.entryCount === undefined) return;
    const { maxSlowdown, force } = context.options;
    const limit = maxSlowdown === 0 ? Infinity : maxSlowdown;
    const mayRetry = limit > GENTLE_SLOWDOWN && !force && callGraphOf(fn.module).mayRecur(fn.handle);
    if (roll(fn, context, limit, mayRetry) === "too-deep") roll(fn, context, GENTLE_SLOWDOWN, false);
  },
});

/** With `keepsFrame`, it takes back loops that would cost a recursion its depth. */
function roll(
  fn: Func,
  context: FunctionContext<Options>,
  maxSlowdown: number,
  keepsFrame: boolean,
): "done" | "too-deep" {
  const before = sizeToBeat(fn, context);
  const original = keepsFrame ? fn.get(frame) : undefined;
  let isTooDeep = false;
  context.attempt(() => {
    if (!new Roller(fn, context, maxSlowdown).run()) return false;
    isTooDeep = original !== undefined && !fn.get(frame).keepsDepthOf(original);
    if (isTooDeep) return false;
    if (context.encodedSize() < before) return true;
    context.missed(fn.entry, reasons.notSmaller);
    return false;
  });
  return isTooDeep ? "too-deep" : "done";
}

/** The bytes that the function takes if this pass leaves it alone. */
function sizeToBeat(fn: Func, context: FunctionContext<Options>): number {
  const { body } = fn.handle;
  if (context.options.force) return Infinity;
  // A guard shows that an earlier pass has already given up the original bytes.
  if (body?.kind !== "encoded" || fn.blocks().some(({ terminator }) => terminator.isGuard))
    return context.encodedSize();
  return bodyBytes(fn.handle);
}
