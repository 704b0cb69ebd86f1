import { type Block, DominatorTree, defineAnalysis, type Func, reversePostorder } from "@reknit/ir-core";

/** Which blocks every path to the function's end must pass. Traps and exceptions inside a block are not paths. */
export interface PostDominators {
  /** The blocks where paths end: those that leave the function, and one in each loop that nothing leaves. */
  readonly ends: readonly Block[];
  /** Whether every path from `b` to an end passes `a`. A block post-dominates itself. */
  postDominates(a: Block, b: Block): boolean;
  /** The immediate post-dominator, if the block's paths meet again. */
  parent(block: Block): Block | undefined;
}

/** The post-dominators of a function's reachable blocks. */
export const postDominators = defineAnalysis({
  name: "post-dominators",
  dependsOn: "shape",
  compute(fn): PostDominators {
    const order = fn.get(reversePostorder);
    const reachable = new Uint8Array(fn.blockIdBound);
    for (const block of order) reachable[block.id] = 1;
    const predecessors = (block: Block): Block[] =>
      block.incoming.map((edge) => edge.block).filter(({ id }) => reachable[id] === 1);
    const ends = findEnds(fn, order, predecessors);

    // The root takes id 0, and blocks count from 1, so that a block made later is never mistaken for it.
    const nodeOf = (block: Block): Node => ({ id: block.id + 1, block });
    const tree = new DominatorTree<Node>({ id: 0, block: undefined }, fn.blockIdBound + 1, ({ block }) =>
      (block === undefined ? ends : predecessors(block)).map(nodeOf),
    );
    return {
      ends,
      postDominates: (a, b) => tree.dominates(nodeOf(a), nodeOf(b)),
      parent: (block) => tree.parent(nodeOf(block))?.block,
    };
  },
});

interface Node {
  readonly id: number;
  readonly block: Block | undefined;
}

function leavesFunction({ outgoing, terminator }: Block): boolean {
  return terminator.op.throws ? outgoing.every((edge) => edge.tag !== undefined) : outgoing.length === 0;
}

function findEnds(fn: Func, order: readonly Block[], predecessors: (block: Block) => Block[]): Block[] {
  /** Marks all that leads to each seed in turn, and returns the seeds that were still unmarked. */
  const flood = (seeds: readonly Block[], marks: Uint8Array): Block[] =>
    seeds.filter((seed) => {
      if (marks[seed.id] === 1) return false;
      const pending = [seed];
      for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
        if (marks[block.id] === 1) continue;
        marks[block.id] = 1;
        for (const source of predecessors(block)) pending.push(source);
      }
      return true;
    });

  const exits = order.filter(leavesFunction);
  const reachesExit = new Uint8Array(fn.blockIdBound);
  flood(exits, reachesExit);
  // A candidate that only leads to an endless loop comes before that loop's own, so a second, reversed round drops it.
  const candidates = flood(order.toReversed(), reachesExit.slice());
  return exits.concat(flood(candidates.reverse(), reachesExit));
}
