import type { Reason } from "@reknit/ir-core";
import type { CleanUpChange } from "@reknit/transform";

const descriptions: Readonly<Record<CleanUpChange, Reason>> = {
  constant: { code: "constant", message: "values found to be constant" },
  algebra: { code: "algebra", message: "expressions made simpler" },
  branch: { code: "decided-branch", message: "branches with one outcome removed" },
  repeat: { code: "repeat", message: "repeated operations shared" },
  offset: { code: "offset", message: "constants folded into offsets" },
  load: { code: "redundant-load", message: "loads and reads of globals removed" },
  carried: { code: "carried", message: "values kept in locals around loops" },
  store: { code: "dead-store", message: "stores and writes of globals removed" },
  invariant: { code: "invariant", message: "invariants moved out of loops" },
};

export function applied(change: CleanUpChange, count: number): Reason {
  const { code, message } = descriptions[change];
  return { code, message: `${message}: ${count}` };
}

export const deadCode: Reason = { code: "dead-code", message: "unused code or needless jumps removed" };
export const reencoded: Reason = { code: "re-encoded", message: "the same code written in fewer bytes" };
export const notSmaller: Reason = { code: "not-smaller", message: "the simpler function would be no smaller" };
export const smallGain: Reason = { code: "small-gain", message: "too little would be saved to rewrite the function" };
