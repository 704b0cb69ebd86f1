// The body of a loop as an acyclic graph, in which each inner loop is one node and the early exits are left out.
import { type Loop, type LoopForest, loops } from "@reknit/analysis";
import type { Block, Edge, Func } from "@reknit/ir-core";
import { Refusal } from "../refusal.js";
import { finalExit } from "./rotate.js";

/** What lies between a branch and the first block that all its ways pass. */
export interface Fork {
  /** In reverse postorder. An inner loop is represented by its header. */
  readonly blocks: readonly Block[];
  readonly join: Block;
  readonly hasLoop: boolean;
}

/** For a nest whose loops are rotated and have preheaders. */
export class Flow {
  readonly forest: LoopForest;
  readonly #ranks: ReadonlyMap<Block, number>;

  constructor(
    readonly fn: Func,
    root: Loop,
  ) {
    this.forest = fn.get(loops);
    this.#ranks = new Map(root.blocks().map((block, rank) => [block, rank]));
  }

  loopHeadedBy(block: Block): Loop | undefined {
    const loop = this.forest.loopOf(block);
    return loop?.header === block ? loop : undefined;
  }

  exitOf(loop: Loop): Edge {
    const exit = finalExit(this.fn, loop);
    if (exit === undefined) throw new Refusal("unknown-trip-count");
    return exit;
  }

  /** The edges that stay in the block's innermost loop, without the back edge. */
  onward(block: Block): Edge[] {
    const loop = this.forest.loopOf(block);
    return block.outgoing.filter(({ target }) => loop?.contains(target) && target !== loop.header);
  }

  /** With `edges`, only what those reach before the join of the whole branch. */
  fork(branch: Block, edges: readonly Edge[] = this.onward(branch), end?: Block): Fork {
    const loop = this.forest.loopOf(branch);
    const open = new Set(edges.map((edge) => edge.target));
    const blocks: Block[] = [];
    for (;;) {
      const ranked = [...open].map((block) => ({
        block,
        rank: loop?.contains(block) ? this.#ranks.get(block) : undefined,
      }));
      if (ranked.length === 0 || ranked.some(({ block, rank }) => rank === undefined || block === loop?.header))
        throw new Refusal("early-exit");
      const { block } = ranked.reduce((a, b) => ((a.rank ?? 0) <= (b.rank ?? 0) ? a : b));
      if (end === undefined ? open.size === 1 : block === end) {
        return { blocks, join: block, hasLoop: blocks.some((each) => this.loopHeadedBy(each) !== undefined) };
      }
      open.delete(block);
      blocks.push(block);
      const inner = this.loopHeadedBy(block);
      for (const edge of inner === undefined ? this.onward(block) : [this.exitOf(inner)]) open.add(edge.target);
    }
  }
}
