import type { DominatorTree } from "../graph/dominator-tree.js";
import type { Block } from "../graph/nodes.js";

const TAKEN = 0x7fffffff;

/**
 * Finds where definitions meet, without listing each block's dominance frontier: those lists can be quadratic.
 *
 * A block is in the frontier of `x` when an edge from below `x` in the dominator tree enters it and it is no deeper
 * than `x`. With edges sorted by their source's position, "below `x`" is a range, and a tree of minimum depths over
 * the edges yields the matches in a range at logarithmic cost each.
 */
export class Frontiers {
  readonly #tree: DominatorTree;
  readonly #targets: Block[] = [];
  /** By position in the dominator tree: the first of the edges that leave that block or a later one. */
  readonly #firstEdge: Int32Array;
  readonly #leafCount: number;
  readonly #pristine: Int32Array;
  readonly #depths: Int32Array;
  readonly #changed: number[] = [];

  constructor(tree: DominatorTree) {
    this.#tree = tree;
    this.#firstEdge = new Int32Array(tree.preorder.length + 1);
    for (const [position, block] of tree.preorder.entries()) {
      for (const { target } of block.outgoing) if (tree.parent(target) !== block) this.#targets.push(target);
      this.#firstEdge[position + 1] = this.#targets.length;
    }
    const leafCount = 2 ** Math.ceil(Math.log2(this.#targets.length + 1));
    const depths = new Int32Array(2 * leafCount).fill(TAKEN);
    for (const [edge, target] of this.#targets.entries()) depths[leafCount + edge] = tree.depth(target);
    for (let node = leafCount - 1; node > 0; node--) depths[node] = Math.min(depths[2 * node], depths[2 * node + 1]);
    this.#leafCount = leafCount;
    this.#pristine = depths;
    this.#depths = depths.slice();
  }

  /** The iterated dominance frontier of these blocks. */
  joinsOf(blocks: Iterable<Block>): Set<Block> {
    const joins = new Set<Block>();
    for (const block of blocks) this.#addFrontier(block, joins);
    // A set's iterator also visits what is added along the way.
    for (const block of joins) this.#addFrontier(block, joins);
    for (const node of this.#changed) this.#depths[node] = this.#pristine[node];
    this.#changed.length = 0;
    return joins;
  }

  #addFrontier(block: Block, joins: Set<Block>): void {
    const position = this.#tree.position(block);
    const from = this.#firstEdge[position];
    const to = this.#firstEdge[position + this.#tree.size(block)];
    if (from < to) this.#take(1, 0, this.#leafCount, from, to, this.#tree.depth(block), joins);
  }

  /** Reports and removes the edges in `from..to` whose target is at most `depth` deep. `node` spans `low..high`. */
  #take(node: number, low: number, high: number, from: number, to: number, depth: number, joins: Set<Block>): void {
    const depths = this.#depths;
    if (depths[node] > depth || to <= low || high <= from) return;
    let least = TAKEN;
    if (node >= this.#leafCount) {
      joins.add(this.#targets[low]);
    } else {
      const middle = (low + high) >> 1;
      this.#take(2 * node, low, middle, from, to, depth, joins);
      this.#take(2 * node + 1, middle, high, from, to, depth, joins);
      least = Math.min(depths[2 * node], depths[2 * node + 1]);
    }
    if (least === depths[node]) return;
    depths[node] = least;
    this.#changed.push(node);
  }
}
