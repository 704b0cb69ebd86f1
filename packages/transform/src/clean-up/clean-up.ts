import type { Func } from "@reknit/ir-core";
import type { ChangeListener } from "./changes.js";
import { simplifyControlFlow } from "./control-flow.js";
import { removeDeadCode } from "./dead-code.js";
import { removeDeadStores } from "./dead-stores.js";
import { fold } from "./fold.js";
import { hoistInvariants } from "./hoist.js";
import { removeRedundantParams } from "./parameters.js";
import { propagateConstants } from "./propagate-constants.js";

/** Each round is linear, and a limit keeps the whole so. Few functions need a third. */
const MAX_ROUNDS = 4;

export interface CleanUpOptions {
  /**
   * Sharing repeated operations saves work but can cost locals, and so bytes. `"paying"` shares those that save bytes.
   * The default is true.
   */
  readonly numberValues?: boolean | "paying";
  /** Also forward stores to loads, remove dead stores and fold constants into offsets. The default is false. */
  readonly memory?: boolean;
  /** With `memory`, also take loads and slow operators out of loops, which costs bytes. The default is false. */
  readonly hoist?: boolean;
  readonly onChange?: ChangeListener;
}

/** Runs every clean-up over the whole function until little is left to do. Says whether anything changed. */
export function cleanUp(fn: Func, options: CleanUpOptions = {}): boolean {
  const { numberValues = true, memory = false, hoist = false } = options;
  const sharing = numberValues === "paying" ? numberValues : numberValues ? "all" : "none";
  const original = fn.revision;
  // One walk finishes its own work. Only what it cannot see from where it stands calls for another.
  let needsRound = true;
  const onChange: ChangeListener = (change, instruction) => {
    needsRound ||= change === "branch" || change === "store" || change === "carried";
    options.onChange?.(change, instruction);
  };
  removeRedundantParams(fn);
  simplifyControlFlow(fn);
  for (let round = 1; needsRound; round++) {
    needsRound = false;
    propagateConstants(fn, onChange);
    const accesses = fold(fn, { algebra: true, branches: true, memory, carries: hoist, sharing, onChange });
    if (accesses !== undefined) removeDeadStores(fn, accesses, onChange);
    if (removeRedundantParams(fn)) needsRound = true;
    removeDeadCode(fn);
    needsRound &&= round < MAX_ROUNDS;
    if (accesses !== undefined && hoist && !needsRound) hoistInvariants(fn, accesses, onChange);
    // A branch that goes may leave its condition unused.
    if (simplifyControlFlow(fn) && removeDeadCode(fn)) simplifyControlFlow(fn);
  }
  return fn.revision !== original;
}
