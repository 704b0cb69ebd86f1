import { optimize } from "@reknit/driver";
import { loadEngine } from "@reknit/engines";
import { definePass } from "@reknit/ir-core";
import interchange from "@reknit/pass-loop-interchange";
import type { Nest } from "./measure.js";

const trapWhenFast = definePass({
  name: "trap-when-fast",
  apiVersion: 1,
  description: "Trap where a guard chooses the fast version",
  runFunction(fn) {
    for (const { terminator } of fn.blocks()) {
      if (!terminator.isGuard) continue;
      const stop = fn.addBlock();
      fn.atEnd(stop).unreachable();
      fn.redirect(terminator.edges[0], stop, []);
    }
  },
});

/** For each nest, whether a new order really runs. A remark would not show a guard that never passes. */
export async function runsReordered(input: Uint8Array, nests: readonly Nest[]): Promise<boolean[]> {
  const store = (await loadEngine("wasmtime")).createStore();
  try {
    const instance = store.instantiate(optimize(input, { passes: [interchange, trapWhenFast] }).bytes);
    instance.call("setup");
    return nests.map(({ entry, which }) => instance.call(entry, [which]).kind !== "returned");
  } finally {
    store.dispose();
  }
}
