import type { Reason } from "@reknit/ir-core";

const messages = {
  "already-vectorized": "the loop uses SIMD already",
  "no-counter": "no address follows a counter, as in a walk of a list; keep the data in an array",
  "too-short": "the loop makes too few iterations to fill a vector",
  "short-search": "a scan with no bound mostly ends within a few elements; a profile would show if this one does not",
  "not-profitable":
    "vectors would take about as long; keep neighbouring iterations' data side by side, and avoid table lookups",
  "needs-simd": "this loop would run faster with SIMD; allow it with --simd",
  saturation: "clamped arithmetic uses saturating operators",
  "dot-product": "products are summed in pairs",
  "pairwise-sum": "narrow values are summed in pairs",
  average: "a rounded average takes one operator",
  extremum: "a minimum or a maximum takes one operator",
  "narrow-lanes": "lanes are narrower than the scalar arithmetic",
  "if-conversion": "branches became selects",
  "blended-store": "a conditional store loads, blends and stores",
  interleaved: "interleaved data is taken apart or put together",
  reversed: "memory is walked downwards",
  "lane-by-lane": "some work is done for each lane in turn",
  reduction: "each lane keeps a partial result",
  recurrence: "a value comes from the lane before",
  "running-total": "each lane adds up the lanes before it",
  "serial-part": "a sum or a hash that must keep its order takes the lanes one by one",
  search: "the original loop takes over where a lane would leave",
} as const;

export type Code = keyof typeof messages;

export function reason(code: Code): Reason {
  return { code, message: messages[code] };
}
