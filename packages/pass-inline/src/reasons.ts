import { overBudget, type Reason } from "@reknit/ir-core";

const messages = {
  "too-large": "the callee is too large, and has no quick exit that is taken often",
  "callee-too-slow": "the callee runs so long that its call costs next to nothing",
  "seldom-run": "without a profile, the call is not expected to run often enough for the bytes of a copy",
  "caller-too-large": "the caller has grown as much as one function may",
  "recursion-depth": "the caller can recur, and its frame would grow too much",
  "growth-budget": overBudget.message,
  "table-may-change": "the table is imported, exported or written, so its entries are not known",
};

export type RefusalCode = keyof typeof messages;

export function refusal(code: RefusalCode): Reason {
  return { code, message: messages[code] };
}
