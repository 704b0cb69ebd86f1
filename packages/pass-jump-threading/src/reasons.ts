import { overBudget, type Reason } from "@reknit/ir-core";

const messages = {
  "too-much-code": "the way of this branch is known on an edge, but too much code before it would be copied (maxCopy)",
  cold: "the way of this branch is known on an edge, but that runs too seldom to pay for a copy",
  "growth-budget": overBudget.message,
  "not-cheaper": "threading this dispatcher would give loops several entries, which cost more than it does",
  "too-tangled": "threading this dispatcher would give too many loops several entries",
  "reference-in-loop": "threading this dispatcher would enter a loop without a reference that its header needs",
};

export type RefusalCode = keyof typeof messages;

export function refusal(code: RefusalCode): Reason {
  return { code, message: messages[code] };
}
