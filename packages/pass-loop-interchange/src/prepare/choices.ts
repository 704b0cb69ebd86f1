// After a peeled iteration, a loop starts at `odd ? 1 : 0`. That choice is the same throughout the nest, so it is made
// once before it, where it counts as a fixed value.
import { induction } from "@reknit/analysis";
import { dominators } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { choiceOf } from "../choice.js";
import type { WorkingCopy } from "./working-copy.js";

export function hoistChoices(copy: WorkingCopy): void {
  const { fn } = copy;
  const door = copy.door();
  const { root } = copy;
  const tree = fn.get(dominators);
  const { revision } = fn;
  for (const param of root.blocks().flatMap(({ params }) => params)) {
    const { type, block: join } = param;
    if (type !== "i32" && type !== "i64") continue;
    const choice = choiceOf(fn, param);
    if (choice === undefined || !root.isInvariant(choice.test)) continue;
    const base = choice.arms.find(({ block }) => block !== join && tree.dominates(block, join));
    if (base === undefined) continue;
    const integers = fn.get(induction);
    const gaps = choice.arms.map((arm) => integers.of(arm).minus(integers.of(base)));
    if (gaps.some((gap) => gap.variesIn(root))) continue;
    const cursor = fn.before(door);
    const expander = new Expander(cursor);
    const gap = cursor.op("select", [...gaps.map((each) => expander.expand(each, type)), choice.test]);
    const [first] = join.instructions();
    fn.replaceAllUses(param, fn.before(first).op(`${type}.add`, [base, gap]));
  }
  if (fn.revision !== revision) copy.tidy();
}
