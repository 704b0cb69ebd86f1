import { overBudget, type Reason } from "@reknit/ir-core";

const messages = {
  "no-bias-known": "nothing says which way these branches go; give a profile or branch hints",
  unbiased: "no branch here goes one way often enough",
  cold: "the profile shows this code to be cold",
  alone: "too few biased conditions follow one another here",
  "condition-may-trap": "a later condition needs an operation that may trap, so it cannot be tested early",
  "condition-may-change": "a later condition reads something that may be written in between",
  "condition-computed-late": "a later condition needs the result of a call, a merge or a long computation in between",
  contradictory: "these conditions cannot all go their likely way",
  "joint-probability": "each condition is biased, but too often one of them fails",
  "not-cheaper": "one merged test would cost as much as the branches that it replaces",
  "too-much-code": "the copy would be too large for what it saves",
  "growth-budget": `${overBudget.message}, or the pass's maxGrowth`,
  "loop-shape": "the loop holds a cycle with several entries",
  "loop-calls": "a call or a bulk operation in the loop may change what its checks read",
  "loop-bounds-unknown": "no check in the loop is on an index whose range is known before it starts",
  "loop-too-short": "the loop runs too few iterations to pay for a guard",
  "loop-too-large": "the loop has too many blocks for its checks to be looked at; split it",
  "loop-stores-unknown": "the loop stores to an address with no known range, so it may change what its checks read",
};

export type RefusalCode = keyof typeof messages;

export function refusal(code: RefusalCode): Reason {
  return { code, message: messages[code] };
}
