import type { Func } from "@reknit/ir-core";
import { removeDeadCode, removeRedundantParams, simplifyControlFlow } from "@reknit/transform";

/** Removes what threading leaves behind. Algebra is `simplify`'s work, and takes several times as long. */
export function tidy(fn: Func): void {
  simplifyControlFlow(fn);
  removeRedundantParams(fn);
  removeDeadCode(fn);
  simplifyControlFlow(fn);
}
