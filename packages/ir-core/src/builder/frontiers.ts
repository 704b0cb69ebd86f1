import type { DominatorTree } from "../graph/dominator-tree.js";

const TAKEN = 0x7fffffff;
/** Up to this many edges, looking at each is faster than a search. */
const SHORT_RANGE = 48;

/**
 * Finds where definitions meet, without listing each block's dominance frontier: those lists can be quadratic.
 *
 * A block is in the frontier of `x` when an edge from below `x` in the dominator tree enters it and it is no deeper
 * than `x`. With edges sorted by their source's position, "below `x`" is a range, and a tree of minimum depths over
 * the edges yields the matches in a range at logarithmic cost each. So that a range yields each block only once, an
 * edge counts as deeper than every `x` that has an earlier edge to the same block below it.
 */
export class Frontiers {
  readonly #tree: DominatorTree;
  /** By edge: the position of its target. */
  readonly #targets: number[];
  /** By position in the dominator tree: the first of the edges that leave that block or a later one. */
  readonly #firstEdge: Int32Array;
  readonly #leafCount: number;
  readonly #pristine: Int32Array;
  readonly #depths: Int32Array;
  readonly #changed: number[] = [];
  /** By position: `#round` if the block is among the current sites, and one more if it is a join. */
  readonly #marks: Int32Array;
  #round = 0;
  #sites: number[] = [];
  #wanted: ReadonlySet<number> | undefined;

  constructor(tree: DominatorTree) {
    const { targets, edgeDepths, firstEdge } = listEdges(tree);
    this.#tree = tree;
    this.#targets = targets;
    this.#firstEdge = firstEdge;
    this.#marks = new Int32Array(tree.preorder.length);
    const leafCount = 1 << (32 - Math.clz32(targets.length));
    const depths = new Int32Array(2 * leafCount).fill(TAKEN);
    depths.set(edgeDepths, leafCount);
    for (let node = leafCount - 1; node > 0; node--) depths[node] = Math.min(depths[2 * node], depths[2 * node + 1]);
    this.#leafCount = leafCount;
    this.#pristine = depths;
    this.#depths = depths.slice();
  }

  /** Extends a set of positions with its iterated dominance frontier, or with the part that it reaches within `wanted`. */
  addJoins(sites: number[], wanted?: ReadonlySet<number>): void {
    this.#wanted = wanted;
    this.#round += 2;
    this.#sites = sites;
    for (const position of sites) this.#marks[position] = this.#round;
    for (let index = 0; index < sites.length; index++) this.#addFrontier(sites[index]);
    const changed = this.#changed;
    for (let node = changed.pop(); node !== undefined; node = changed.pop()) this.#depths[node] = this.#pristine[node];
  }

  /** From now on, joins at most this deep may be left out, which saves the work of finding them. */
  forgetUpTo(depth: number): void {
    this.#sites = [];
    this.#take(1, 0, this.#leafCount, 0, this.#leafCount, depth);
    const changed = this.#changed;
    for (let node = changed.pop(); node !== undefined; node = changed.pop()) this.#pristine[node] = this.#depths[node];
  }

  /** Whether a block is in the frontier that was found last. */
  isJoin(position: number): boolean {
    return this.#marks[position] > this.#round;
  }

  #addFrontier(position: number): void {
    const block = this.#tree.preorder[position];
    const depth = this.#tree.depth(block);
    const from = this.#firstEdge[position];
    const to = this.#firstEdge[position + this.#tree.size(block)];
    if (to - from > SHORT_RANGE) {
      this.#take(1, 0, this.#leafCount, from, to, depth);
      return;
    }
    for (let edge = from; edge < to; edge++) if (this.#depths[this.#leafCount + edge] <= depth) this.#addJoin(edge);
  }

  #addJoin(edge: number): void {
    const position = this.#targets[edge];
    if (this.#wanted?.has(position) === false) return;
    if (this.#marks[position] < this.#round) this.#sites.push(position);
    this.#marks[position] = this.#round + 1;
  }

  /** Reports and removes the edges in `from..to` whose target is at most `depth` deep. `node` spans `low..high`. */
  #take(node: number, low: number, high: number, from: number, to: number, depth: number): void {
    const depths = this.#depths;
    if (depths[node] > depth || to <= low || high <= from) return;
    let least = TAKEN;
    if (node >= this.#leafCount) {
      this.#addJoin(low);
    } else {
      const middle = (low + high) >> 1;
      this.#take(2 * node, low, middle, from, to, depth);
      this.#take(2 * node + 1, middle, high, from, to, depth);
      least = Math.min(depths[2 * node], depths[2 * node + 1]);
    }
    if (least === depths[node]) return;
    depths[node] = least;
    this.#changed.push(node);
  }
}

/** The edges that can put a block in a frontier, by source, each with the least depth of a block that it does so for. */
function listEdges(tree: DominatorTree): { targets: number[]; edgeDepths: number[]; firstEdge: Int32Array } {
  const { preorder } = tree;
  const targets: number[] = [];
  const edgeDepths: number[] = [];
  const firstEdge = new Int32Array(preorder.length + 1);
  /** By position: the source of the latest edge into that block. */
  const lastSource = new Int32Array(preorder.length).fill(-1);
  /** By depth: the positions of the current block's dominators. */
  const path = new Int32Array(preorder.length);
  for (let position = 0; position < preorder.length; position++) {
    const block = preorder[position];
    const depth = tree.depth(block);
    path[depth] = position;
    for (const { target } of block.outgoing) {
      if (tree.parent(target) === block) continue;
      const to = tree.position(target);
      let low = tree.depth(target);
      for (let high = depth + 1; low < high; ) {
        const middle = (low + high) >> 1;
        if (path[middle] <= lastSource[to]) low = middle + 1;
        else high = middle;
      }
      lastSource[to] = position;
      targets.push(to);
      edgeDepths.push(low);
    }
    firstEdge[position + 1] = targets.length;
  }
  return { targets, edgeDepths, firstEdge };
}
