import type { Reason } from "@reknit/ir-core";

const messages = {
  "deep-nest": "three or more loops changed places",
  strips: "the outer loop runs in strips, whose values stay in locals",
  "already-in-order": "no outer loop walks memory more closely than the loops inside it",
  "not-profitable": "no other order would touch fewer cache lines",
  "conditional-loop":
    "an inner loop runs for only some outer indices, and would then run for all; test inside its body",
} as const;

export function reason(code: keyof typeof messages): Reason {
  return { code, message: messages[code] };
}
