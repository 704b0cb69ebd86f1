// Where SIMD is not allowed, the pass only finds out whether it would help. That takes as long as vectorizing does, so
// it looks at just the functions that are likeliest to be kernels.
import type { Func, FunctionHandle, Module } from "@reknit/ir-core";

const MAX_SURVEYED = 12;

const surveyed = new WeakMap<Module, ReadonlySet<number>>();

export function isWorthALook({ module, handle, entryCount }: Func): boolean {
  if (module.allows("simd128") || entryCount !== undefined || module.functions.length <= MAX_SURVEYED) return true;
  if (!surveyed.has(module)) {
    const ranked = module.functions.toSorted((a, b) => promiseOf(b) - promiseOf(a));
    surveyed.set(module, new Set(ranked.slice(0, MAX_SURVEYED).map(({ index }) => index)));
  }
  return surveyed.get(module)?.has(handle.index) ?? false;
}

/** Kernels have loops, and few calls and branches. */
function promiseOf({ body }: FunctionHandle): number {
  const outline = body?.kind === "encoded" ? body.outline : undefined;
  return outline === undefined ? 0 : outline.loopDepth / (4 + outline.calls.length + outline.choiceCount);
}
