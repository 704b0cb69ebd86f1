import type { Repeat, RepeatTrait } from "@reknit/analysis";
import type { Reason } from "@reknit/ir-core";

const notes: Record<RepeatTrait, string> = {
  branches: "the copies held branches",
  "inner-loop": "the copies held loops",
  "side-exit": "the copies could leave early",
  recurrence: "a value passes from each iteration to the next",
  "split-accumulators": "several accumulators became one",
  table: "values that follow no rule are looked up by the iteration",
  "clamped-base": "an address is capped before the loop, so that stepping it traps where the copies' offsets did",
  "live-out": "later code uses the loop's results",
  simd: "the copies held vector code",
  "unknown-count": "the number of iterations is not known beforehand",
};

/** What was done, and then what is notable about it. */
export function describe({ copies, pieces, traits }: Repeat): Reason[] {
  const what: Reason =
    pieces === 0
      ? { code: "rolled", message: `${copies} copies in a row became a loop` }
      : pieces === 1
        ? { code: "rerolled", message: `a loop of ${copies} copies became a loop of one` }
        : {
            code: "merged",
            message: `a loop of ${copies} copies and what did its remainder, ${pieces} pieces in all, became one loop`,
          };
  return [what, ...[...traits].map((trait) => ({ code: `with-${trait}`, message: notes[trait] }))];
}

export const reasons = {
  hot: { code: "hot", message: "the profile shows that this code runs often, and a rolled loop is often slower" },
  tooSlow: { code: "too-slow", message: "a loop would be smaller, but much slower than these copies" },
  noSaving: { code: "no-saving", message: "a loop would be no smaller than these copies" },
  notSmaller: {
    code: "not-smaller",
    message: "the function would not end smaller than it came, so it is left as it was",
  },
} as const satisfies Record<string, Reason>;
