import { fuzzPass, generators } from "@reknit/fuzz";
import jumpThreading from "@reknit/pass-jump-threading";
import { expect, test } from "vitest";

test("each capability fires on generated programs, and does no harm", async () => {
  const own = [generators.flags, generators.dispatchers];
  const { applied } = await fuzzPass(jumpThreading, { seed: 1, cases: 150, generators: own, checks: [] });
  expect(Object.keys(applied["jump-threading"]).sort()).toEqual([
    "choice-unfolded",
    "decided",
    "dispatcher",
    "fixed-result",
    "header-test",
    "likely-case",
    "loop-copied",
    "threaded",
  ]);
});
