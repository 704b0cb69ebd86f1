// Where SIMD is not allowed, the pass only finds out whether it would help. That takes as long as vectorizing does, so
// it looks at just the functions that are likeliest to be kernels.
import { callGraphOf } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";

const MAX_SURVEYED = 12;

export function isWorthALook({ module, handle, entryCount }: Func): boolean {
  if (module.allows("simd128") || entryCount !== undefined) return true;
  return callGraphOf(module).isLikelyKernel(handle, MAX_SURVEYED);
}
