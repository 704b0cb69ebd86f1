import { option } from "@reknit/ir-core";
import {
  defineLoopPass,
  hasLanes,
  type LoopNode,
  pathsOf,
  permute,
  Refusal,
  type Schedule,
  sizeOf,
  unrollAndJam,
  vectorize,
} from "@reknit/loops";

export default defineLoopPass({
  name: "schedule",
  apiVersion: 1,
  description: "Give each nest some legal order, blocks and lanes, which no cost model need like",
  options: { force: option.boolean({ default: true, description: "Take no notice of the growth budget" }) },
  screen: (loop) => loop.children.length > 0,
  runNest({ dimensions, statements }, context) {
    // The choices follow from the code, so that a reproducer needs nothing else.
    let state = statements.reduce((hash, statement) => 31 * hash + sizeOf(statement), context.fn.blocks().length) | 0;
    const pick = <Item>(items: readonly Item[]): Item => {
      state = Math.imul(state ^ (state >>> 15), 0x9e3779b1) + 1;
      return items[(state >>> 16) % items.length];
    };
    let { schedule } = context;
    const attempt = (candidate: Schedule): boolean => {
      if (!(context.check(candidate) instanceof Refusal)) schedule = candidate;
      return schedule === candidate;
    };
    const first = pick(dimensions);
    attempt(permute(schedule, [first, ...dimensions.filter((each) => each !== first)]));
    for (const dimension of new Set([first, pick(dimensions)]))
      attempt(unrollAndJam(schedule, dimension, pick([4, 2])));

    // A ragged edge is a path of its own, and may get other lanes than its block.
    for (let at = 0; at < pathsOf(schedule).size && context.fn.module.allows("simd128"); at++) {
      const path = [...pathsOf(schedule).values()][at];
      const inner = path.slice(path.findLastIndex(({ mode }) => mode === "serial"));
      pick([inner, inner.toReversed()]).some(({ index }) => {
        const loop = path.findLast((each) => each.index === index && each.mode === "serial") as LoopNode;
        return hasLanes(loop) || attempt(vectorize(schedule, loop, pick([4, 2, 8])));
      });
    }
    return schedule;
  },
});
