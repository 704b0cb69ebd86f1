import { dominators, type Func, type Module, reversePostorder } from "@reknit/ir-core";
import { bodiesOf } from "../walk.js";

/** What one case exercised. Each mark is a path into the summary's counts, and counts once for a case. */
export class Reach {
  readonly marks = new Set<string>();

  mark(...path: readonly string[]): void {
    this.marks.add(JSON.stringify(path));
  }

  has(...path: readonly string[]): boolean {
    return this.marks.has(JSON.stringify(path));
  }

  markFeatures(module: Module): void {
    for (const fn of bodiesOf(module)) {
      if (isIrreducible(fn)) this.mark("features", "irreducible");
      if (fn.blocks().some(({ outgoing }) => outgoing.some((edge) => edge.isHandler)))
        this.mark("features", "handlers");
    }
  }
}

function isIrreducible(fn: Func): boolean {
  const tree = fn.get(dominators);
  const seen = new Uint8Array(fn.blockIdBound);
  return fn.get(reversePostorder).some((block) => {
    seen[block.id] = 1;
    return block.outgoing.some(({ target }) => seen[target.id] === 1 && !tree.dominates(target, block));
  });
}
