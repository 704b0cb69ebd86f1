// After a peeled iteration, a loop starts at `odd ? 1 : 0`. That choice is the same throughout the nest, so it is made
// once before it, where it counts as a fixed value.
import { conditions, induction, widthOf } from "@reknit/analysis";
import { dominators, type Value } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { choiceOf } from "../choice.js";
import { instructionsOf } from "../operations.js";
import { binary } from "../structured.js";
import type { Speculation } from "../version/speculation.js";

export function hoistChoices(speculation: Speculation): void {
  const { fn } = speculation;
  const jump = speculation.preheaderTerminator();
  const { root } = speculation;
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
    const cursor = fn.before(jump);
    const expander = new Expander(cursor);
    const gap = cursor.op("select", [...gaps.map((each) => expander.expand(each, type)), choice.test]);
    const [first] = join.instructions();
    fn.replaceAllUses(param, fn.before(first).op(`${type}.add`, [base, gap]));
  }
  if (fn.revision !== revision) speculation.tidy();
}

/** Compilers work a minimum or a maximum out twice, from two counters that are in step. */
export function shareChoices(speculation: Speculation): void {
  const { fn, root } = speculation;
  const [integers, tree] = [fn.get(induction), fn.get(dominators)];
  const seen = new Map<string, Value>();
  const repeats = new Map<Value, Value>();
  for (const {
    op,
    args,
    results: [result],
  } of instructionsOf(root)) {
    if (op.name !== "select" || (result.type !== "i32" && result.type !== "i64")) continue;
    const test = integers.conditionOf(args[2]);
    const arms = args.slice(0, 2).map((arm) => integers.of(arm));
    const isInOwnLoops = [...arms, ...conditions.polynomialsIn(test)].every(({ leaves }) =>
      leaves.every((leaf) => leaf.kind !== "iteration" || leaf.loop.contains(result.block)),
    );
    if (!("of" in test) || !isInOwnLoops) continue;
    const key = [result.type, test.kind, test.of.key, ...arms.map((arm) => arm.key)].join(" ");
    const earlier = seen.get(key);
    if (earlier !== undefined && tree.dominates(earlier.block, result.block)) repeats.set(result, earlier);
    else seen.set(key, result);
  }
  for (const [repeat, earlier] of repeats) fn.replaceAllUses(repeat, earlier);
  if (repeats.size > 0) speculation.tidy();
}

/** Where a test has just found a number to be zero, compilers leave it out of a sum: `j == 0 ? p : p + 4 * j`. */
export function mergeEqualArms(speculation: Speculation): void {
  const { fn, root } = speculation;
  const [integers, tree] = [fn.get(induction), fn.get(dominators)];
  const merges = root
    .blocks()
    .flatMap(({ params }) => params)
    .flatMap((param) => {
      const { type, block } = param;
      const choice = type === "i32" || type === "i64" ? choiceOf(fn, param) : undefined;
      const test = choice && integers.conditionOf(choice.test);
      if (choice === undefined || (test?.kind !== "zero" && test?.kind !== "nonzero")) return [];
      const [atZero, elsewhere] = test.kind === "zero" ? choice.arms : choice.arms.toReversed();
      const gap = integers.of(elsewhere).minus(integers.of(atZero)).wrapped(widthOf(type));
      const tested = test.of.wrapped(widthOf(type));
      const lead = tested.terms.at(-1);
      const scale = lead && (gap.terms.find(({ key }) => key === lead.key)?.coefficient ?? 0n) / lead.coefficient;
      const isAtHand =
        atZero.block !== block &&
        tree.dominates(atZero.block, block) &&
        tested.leaves.every((leaf) => leaf.kind !== "iteration" || leaf.loop.contains(block));
      return scale && isAtHand && gap.equals(tested.times(scale).wrapped(widthOf(type)))
        ? [{ param, atZero, gap }]
        : [];
    });
  // One may be built on another, and those further down come last.
  for (const { param, atZero, gap } of merges.toReversed()) {
    const cursor = fn.before(param.block.instructions()[0]);
    fn.replaceAllUses(
      param,
      binary(cursor, "add", atZero, new Expander(cursor).expand(gap, param.type as "i32" | "i64")),
    );
  }
  if (merges.length > 0) speculation.tidy();
}
