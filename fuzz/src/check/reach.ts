import { dominators, type Func, type Module, type Operator, reversePostorder } from "@reknit/ir-core";
import { bodiesOf, instructionsOf } from "../walk.js";

/** What one case exercised. Each mark is a path, most of them into the summary's counts, and counts once for a case. */
export class Reach {
  readonly marks = new Set<string>();

  mark(...path: readonly string[]): void {
    this.marks.add(JSON.stringify(path));
  }

  has(...path: readonly string[]): boolean {
    return this.marks.has(JSON.stringify(path));
  }

  /** The operators that a pass made more or fewer of. They tell its code paths apart even if it leaves no remarks. */
  markEdits(pass: string, before: ReadonlyMap<Operator, number>, after: ReadonlyMap<Operator, number>): void {
    for (const op of new Set([...before.keys(), ...after.keys()])) {
      const change = (after.get(op) ?? 0) - (before.get(op) ?? 0);
      if (change !== 0) this.mark("edits", pass, `${change > 0 ? "+" : "-"}${op.name}`);
    }
  }

  markFeatures(module: Module): void {
    for (const fn of bodiesOf(module)) {
      if (isIrreducible(fn)) this.mark("features", "irreducible");
      if (fn.blocks().some(({ outgoing }) => outgoing.some((edge) => edge.isHandler)))
        this.mark("features", "handlers");
    }
  }
}

export function countOperators(module: Module): Map<Operator, number> {
  const counts = new Map<Operator, number>();
  for (const { op } of bodiesOf(module).flatMap(instructionsOf)) counts.set(op, (counts.get(op) ?? 0) + 1);
  return counts;
}

function isIrreducible(fn: Func): boolean {
  const tree = fn.get(dominators);
  const seen = new Uint8Array(fn.blockIdBound);
  return fn.get(reversePostorder).some((block) => {
    seen[block.id] = 1;
    return block.outgoing.some(({ target }) => seen[target.id] === 1 && !tree.dominates(target, block));
  });
}
