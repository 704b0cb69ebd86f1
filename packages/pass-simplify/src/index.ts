// The scalar clean-ups of `@reknit/transform`, kept where they pay:
//
//   sp[1] = wrap(extend(x) + 8);               sp[1] = x + 8;
//   if (sp[1] == x + 8) f(2 + 3);      =>      f(5);
import { definePass, type Func, type FunctionContext, option } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { applied, deadCode, notSmaller, smallGain } from "./remarks.js";
import { Tally } from "./tally.js";

/** Folds constants and algebra, and removes decided branches, repeated work, reloads and dead stores. */
export default definePass({
  name: "simplify",
  apiVersion: 1,
  description: "Fold constants and algebra; remove decided branches, reloads and dead stores",
  optional: true,
  options: {
    minGain: option.number({
      default: 2,
      min: 0,
      description: "For speed, the percentage of a function's work or code that must be saved for it to be rewritten",
    }),
    memory: option.boolean({ default: true, description: "Follow values through memory and globals" }),
    hoist: option.boolean({ default: true, description: "For speed, move invariants out of loops" }),
  },
  runFunction(fn, context) {
    const { minGain, memory, hoist } = context.options;
    const isForSize = context.goal === "size";
    const bytes = isForSize ? sizeToBeat(fn, context) : 0;
    const tally = new Tally(fn);
    context.attempt(() => {
      const onChange = tally.add.bind(tally);
      if (!cleanUp(fn, { numberValues: "paying", memory, hoist: hoist && !isForSize, onChange })) return false;
      if (isForSize ? context.encodedSize() >= bytes : tally.percentSaved < minGain) {
        if (tally.changes.size > 0) context.missed(fn.entry, isForSize ? notSmaller : smallGain);
        return false;
      }
      for (const [change, place] of tally.changes) context.applied(place, applied(change, place.count));
      if (tally.changes.size === 0) context.applied(fn.entry, deadCode);
      return true;
    });
  },
});

/** Left alone, a function keeps the input's bytes or is lowered as it is now, so it must beat both. */
function sizeToBeat({ handle: { body } }: Func, context: Pick<FunctionContext, "encodedSize">): number {
  if (body?.kind !== "encoded") return context.encodedSize();
  const { length } = body.bytes;
  return Math.min(context.encodedSize(), length + Math.ceil(length.toString(2).length / 7));
}
