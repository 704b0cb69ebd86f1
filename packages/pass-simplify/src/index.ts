// The scalar clean-ups of `@reknit/transform`, kept where they pay:
//
//   sp[1] = wrap(extend(x) + 8);               sp[1] = x + 8;
//   if (sp[1] == x + 8) f(2 + 3);      =>      f(5);
import { bodyBytes } from "@reknit/analysis";
import { definePass, type Func, type FunctionContext, option } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { applied, deadCode, notSmaller, reencoded, smallGain } from "./remarks.js";
import { Tally } from "./tally.js";

/** Folds constants and algebra, and removes decided branches, repeated work, reloads and dead stores. */
export default definePass({
  name: "simplify",
  apiVersion: 1,
  description: "Fold constants and algebra; remove decided branches, reloads and dead stores",
  optional: true,
  cacheable: true,
  options: {
    minGain: option.number({
      default: 2,
      min: 0,
      description: "For speed, the percentage of a function's work or code that must be saved for it to be rewritten",
    }),
    memory: option.boolean({ default: true, description: "Follow values through memory and globals" }),
    hoist: option.boolean({ default: true, description: "For speed, take loads and invariants out of loops" }),
  },
  runFunction(fn, context) {
    if (context.goal === "size") shrink(fn, context);
    else simplify(fn, context, (tally) => tally.percentSaved >= context.options.minGain);
  },
});

type Context = FunctionContext<{ minGain: number; memory: boolean; hoist: boolean }>;

/** Keeps the clean-up's work if it `pays`, and says whether it did. */
function simplify(fn: Func, context: Context, pays: (tally: Tally) => boolean): boolean {
  const isForSize = context.goal === "size";
  const { memory, hoist } = context.options;
  const tally = new Tally(fn);
  return context.attempt(() => {
    const onChange = tally.add.bind(tally);
    if (!cleanUp(fn, { numberValues: "paying", memory, hoist: hoist && !isForSize, onChange })) return false;
    if (!pays(tally)) {
      if (tally.changes.size > 0) context.missed(fn.entry, isForSize ? notSmaller : smallGain);
      return false;
    }
    for (const [change, place] of tally.changes) context.applied(place, applied(change, place.count));
    if (tally.changes.size === 0) context.applied(fn.entry, deadCode);
    return true;
  });
}

/** Leaves the simpler function if that beats the input's bytes, and else the function lowered as it is, if that does. */
function shrink(fn: Func, context: Context): void {
  const input = fn.handle.body?.kind === "encoded" ? bodyBytes(fn.handle) : context.encodedSize();
  const isSmaller = (): boolean => context.encodedSize() < input;
  if (simplify(fn, context, isSmaller) || !isSmaller()) return;
  // Only an edited function is lowered anew.
  const { terminator } = fn.entry;
  fn.setArgs(terminator, terminator.args.slice());
  context.applied(fn.entry, reencoded);
}
