// After a peeled iteration, a loop starts at `odd ? 1 : 0`. That choice is the same throughout the nest, so it is made
// once before it, where it counts as a fixed value.
import { induction } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Value } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import type { WorkingCopy } from "./working-copy.js";

export function hoistChoices(copy: WorkingCopy): void {
  const { fn } = copy;
  const door = copy.door();
  const { root } = copy;
  const tree = fn.get(dominators);
  const { revision } = fn;
  for (const join of root.blocks()) {
    const ways = join.params.length === 0 ? undefined : waysInto(fn, join);
    const test = tree.parent(join)?.terminator.args[0] as Value;
    if (ways === undefined || !root.isInvariant(test)) continue;
    for (const param of join.params) {
      const { type } = param;
      if (type !== "i32" && type !== "i64") continue;
      const args = ways.map((edge) => edge.args[param.index]);
      const base = args.find(({ block }) => block !== join && tree.dominates(block, join));
      if (base === undefined) continue;
      const integers = fn.get(induction);
      const gaps = args.map((arg) => integers.of(arg).minus(integers.of(base)));
      if (gaps.some((gap) => gap.variesIn(root))) continue;
      const cursor = fn.before(door);
      const expander = new Expander(cursor);
      const gap = cursor.op("select", [...gaps.map((each) => expander.expand(each, type)), test]);
      const [first] = join.instructions();
      fn.replaceAllUses(param, fn.before(first).op(`${type}.add`, [base, gap]));
    }
  }
  if (fn.revision !== revision) copy.tidy();
}

/** The two edges into a join, if the test above it decides between them: first the one for a test that holds. */
function waysInto(fn: Func, join: Block): Edge[] | undefined {
  const tree = fn.get(dominators);
  const branch = tree.parent(join)?.terminator;
  if (branch?.op.name !== "br_if" || join.incoming.length !== 2) return undefined;
  const ways = branch.edges.flatMap((side) => join.incoming.find((edge) => leadsTo(fn, side, edge)) ?? []);
  return ways.length === 2 ? ways : undefined;
}

function leadsTo(fn: Func, side: Edge, edge: Edge): boolean {
  return edge === side || (side.target.incoming.length === 1 && fn.get(dominators).dominates(side.target, edge.block));
}
