// Which code is worth a copy: what a profile shows to be hot, or without one, a guess.
import type { Func, Module } from "@reknit/ir-core";
import type { Options } from "./options.js";

/** A module with up to this many functions that trap or throw is taken to have its checks where its time goes. */
const FEW_CHECKING = 100;
const MAX_DOUBT = 16;

const checkingCounts = new WeakMap<Module, number>();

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

/**
 * How many times better than usual a change must be, for want of a profile. The more checks a module has, the less
 * likely any one of them is to matter.
 */
export function doubt({ module, entryCount }: Func, { force }: Options): number {
  if (force || entryCount !== undefined) return 1;
  let checking = checkingCounts.get(module);
  if (checking === undefined) {
    checking = module.functions.filter(({ body }) => body?.kind === "encoded" && body.outline?.stopCount).length;
    checkingCounts.set(module, checking);
  }
  return Math.max(1, checking / FEW_CHECKING) ** 2;
}

/** Whether the doubt is so great that nothing in the function could overcome it. */
export function isHopeless(fn: Func, options: Options): boolean {
  return doubt(fn, options) > MAX_DOUBT && fn.blocks().every(({ terminator }) => terminator.weights === undefined);
}
