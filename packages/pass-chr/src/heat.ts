// Which code a profile shows to be worth a copy.
import type { Func } from "@reknit/ir-core";
import type { Options } from "./options.js";

/** How often code must have run to be hot. */
export function leastHotCount({ module }: Func, { hotCount, hotShare }: Options): number {
  return Math.max(hotCount, hotShare * (module.profileTotal ?? 0));
}

/** Whether a profile shows that nothing in the function is hot. */
export function isCold(fn: Func, options: Options): boolean {
  const least = leastHotCount(fn, options);
  if (fn.entryCount === undefined || fn.entryCount >= least) return false;
  return fn.blocks().every(({ terminator }) => (terminator.weights ?? []).reduce((a, b) => a + b, 0) < least);
}
