import { isDeepStrictEqual } from "node:util";
import { fuzzPass, generators } from "@reknit/fuzz";
import { definePass } from "@reknit/ir-core";
import chr from "@reknit/pass-chr";
import { expect, test } from "vitest";

/** A true profile's counts come from running the case, and so are not the round one that a false profile claims. */
function profileOf(fn) {
  const isWeighted = fn.blocks().some((block) => block.instructions().some(({ weights }) => weights !== undefined));
  if (fn.entryCount === undefined) return isWeighted ? "false" : "absent";
  return fn.entryCount % 100_000 === 0 ? "false" : "true";
}

test("each capability fires on generated programs with true, false and absent profiles, and does no harm", async () => {
  const seen = { true: new Set(), false: new Set(), absent: new Set() };
  const watched = definePass({
    ...chr.definition,
    runFunction(fn, context) {
      const codes = seen[profileOf(fn)];
      const applied = (place, reason) => codes.add(reason.code) && context.applied(place, reason);
      chr(context.options).runFunction(fn, { ...context, applied });
    },
  });
  const own = Object.values(generators).filter(({ aims }) => aims?.chr !== undefined);
  const unprofiled = [
    "guarded-accessors",
    "guarded-checks",
    "guarded-loads",
    "merged-branches",
    "merged-reads",
    "merged-tables",
  ];
  // Only weights can say that a select is biased.
  const all = new Set([...unprofiled, "merged-selects"]);
  const wanted = { true: all, false: all, absent: new Set(unprofiled) };
  for (let seed = 1; seed <= 12 && !isDeepStrictEqual(seen, wanted); seed++) {
    const { guards } = await fuzzPass(watched, { seed, cases: 150, generators: own, checks: [] });
    expect(Object.keys(guards.chr).sort()).toEqual(["fallback", "fast"]);
  }
  expect(seen).toEqual(wanted);
});
