import type { Reason } from "@reknit/ir-core";

const messages = {
  "already-vectorized": "the nest uses SIMD already",
  "nothing-to-share": "no inner loop has float arithmetic, products, a recurrence or long strides",
  "not-profitable": "blocks would save neither accesses nor waiting",
  "outer-lanes": "the lanes come from an outer loop, so each sum or recurrence keeps its order",
  "inner-lanes": "the innermost loop runs in lanes",
  reordered: "the loops changed places as well",
  skewed: "each row of a block runs behind the one before it",
  "ragged-edges": "where the rows of a block differ in length, their ends run one by one",
} as const;

export function reason(code: keyof typeof messages): Reason {
  return { code, message: messages[code] };
}
