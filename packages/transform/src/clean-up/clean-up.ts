import type { Func } from "@reknit/ir-core";
import { simplifyControlFlow } from "./control-flow.js";
import { removeDeadCode } from "./dead-code.js";
import { foldConstants } from "./fold.js";
import { numberValues } from "./number-values.js";
import { removeRedundantParams } from "./parameters.js";

/** Each round is linear, and a limit keeps the whole so. Few functions need a third. */
const MAX_ROUNDS = 4;

export interface CleanUpOptions {
  /** Sharing repeated operations saves work but can cost locals, and so bytes. The default is true. */
  readonly numberValues?: boolean;
}

/** Runs every clean-up over the whole function until little is left to do. Says whether anything changed. */
export function cleanUp(fn: Func, options: CleanUpOptions = {}): boolean {
  const original = fn.revision;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { revision } = fn;
    removeRedundantParams(fn);
    foldConstants(fn);
    if (options.numberValues ?? true) numberValues(fn);
    removeDeadCode(fn);
    simplifyControlFlow(fn);
    if (fn.revision === revision) break;
  }
  return fn.revision !== original;
}
