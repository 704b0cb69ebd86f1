import type { Reason } from "@reknit/ir-core";

/** Why code was not found to be a loop. */
export interface RepeatRefusal {
  readonly kind: "refused";
  readonly reason: Reason;
}

/** From the earliest stage to the latest. */
const messages = {
  "not-unrolled": "the loop's body is not several copies of one thing",
  "too-slow": "the copies are so short that a loop would be much slower",
  "copies-differ": "the copies look alike, but differ in more than a constant step or a value passed along",
  "trap-order":
    "a loop could trap where the copies do not, or after other effects: a load crosses one, or an offset could wrap",
  "value-escapes": "later code uses a value of a copy that is not the last",
  "trip-count": "the number of iterations cannot be worked out from the loop's tests",
  "search-budget": "the search for repeated code ran out of budget",
} as const;

export type RefusalCode = keyof typeof messages;

export function refusal(code: RefusalCode): RepeatRefusal {
  return { kind: "refused", reason: { code, message: messages[code] } };
}

/** The refusal of the attempt that got further. */
export function furthest(a: RefusalCode, b: RefusalCode): RefusalCode {
  const codes = Object.keys(messages);
  return codes.indexOf(a) > codes.indexOf(b) ? a : b;
}
