import { defineAnalysis } from "../plugin/analysis.js";
import type { Block } from "./nodes.js";

interface Numbered {
  readonly id: number;
}

/** The dominators of any rooted graph whose nodes have dense ids. Queries take constant time unless they say otherwise. */
export class DominatorTree<Node extends Numbered = Block> {
  /** The reachable nodes, each followed at once by all that it dominates. */
  readonly preorder: readonly Node[];
  /** By id: the position in `preorder`, or -1. The other arrays are by position. */
  readonly #positions: Int32Array;
  readonly #parents: Int32Array;
  readonly #sizes: Int32Array;
  readonly #depths: Int32Array;

  constructor(root: Node, idBound: number, successors: (node: Node) => readonly Node[]) {
    const search = searchDepthFirst(root, idBound, successors);
    const idoms = immediateDominators(search);
    const count = search.nodes.length;
    const sizes = new Int32Array(count).fill(1);
    for (let node = count - 1; node > 0; node--) sizes[idoms[node]] += sizes[node];

    const preorder = new Array<Node>(count);
    this.#positions = new Int32Array(idBound).fill(-1);
    this.#parents = new Int32Array(count).fill(-1);
    this.#sizes = new Int32Array(count);
    this.#depths = new Int32Array(count);
    const nextFree = new Int32Array(count);
    for (let node = 0; node < count; node++) {
      let position = 0;
      if (node > 0) {
        const parent = this.#positions[search.nodes[idoms[node]].id];
        position = nextFree[parent];
        nextFree[parent] += sizes[node];
        this.#parents[position] = parent;
        this.#depths[position] = this.#depths[parent] + 1;
      }
      preorder[position] = search.nodes[node];
      this.#positions[search.nodes[node].id] = position;
      this.#sizes[position] = sizes[node];
      nextFree[position] = position + 1;
    }
    this.preorder = preorder;
  }

  /** The position in `preorder`, or -1 for a node that is unreachable or newer than the tree. */
  position(node: Node): number {
    return node.id < this.#positions.length ? this.#positions[node.id] : -1;
  }

  /** How many nodes it dominates, itself included. */
  size(node: Node): number {
    const position = this.position(node);
    return position < 0 ? 0 : this.#sizes[position];
  }

  /** 0 for the root, and -1 for an unreachable node. */
  depth(node: Node): number {
    const position = this.position(node);
    return position < 0 ? -1 : this.#depths[position];
  }

  /** The immediate dominator. */
  parent(node: Node): Node | undefined {
    const position = this.position(node);
    return position <= 0 ? undefined : this.preorder[this.#parents[position]];
  }

  children(node: Node): Node[] {
    const children: Node[] = [];
    const start = this.position(node);
    const end = start + this.size(node);
    for (let child = start + 1; child < end; child += this.#sizes[child]) children.push(this.preorder[child]);
    return children;
  }

  /** Whether every path from the root to `b` passes `a`. A node dominates itself; false if either is unreachable. */
  dominates(a: Node, b: Node): boolean {
    const above = this.position(a);
    const below = this.position(b);
    return above >= 0 && above <= below && below < above + this.#sizes[above];
  }

  /** The nearest node that dominates both, in time proportional to its distance from `a`. */
  commonDominator(a: Node, b: Node): Node | undefined {
    let node: Node | undefined = a;
    while (node !== undefined && !this.dominates(node, b)) node = this.parent(node);
    return node;
  }
}

/** Nodes are numbered in the order of their first visit. */
interface Search<Node> {
  readonly nodes: Node[];
  readonly parents: number[];
  readonly predecessors: number[][];
}

function searchDepthFirst<Node extends Numbered>(
  root: Node,
  idBound: number,
  successors: (node: Node) => readonly Node[],
): Search<Node> {
  const search: Search<Node> = { nodes: [], parents: [], predecessors: [] };
  const numbers = new Int32Array(idBound).fill(-1);
  const pending = [root];
  const sources = [0];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const source = sources.pop() as number;
    if (numbers[node.id] >= 0) {
      search.predecessors[numbers[node.id]].push(source);
      continue;
    }
    const number = search.nodes.push(node) - 1;
    numbers[node.id] = number;
    search.parents.push(source);
    search.predecessors.push([source]);
    const targets = successors(node);
    for (let index = targets.length - 1; index >= 0; index--) {
      pending.push(targets[index]);
      sources.push(number);
    }
  }
  return search;
}

/** The Semi-NCA algorithm: semidominators by path compression, then a walk up the tree built so far. */
function immediateDominators({ parents, predecessors }: Search<unknown>): Int32Array {
  const count = parents.length;
  const semi = new Int32Array(count);
  const ancestors = new Int32Array(parents);
  const least = new Int32Array(count);
  const path: number[] = [];
  for (let node = count - 1; node > 0; node--) {
    let best = parents[node];
    for (const source of predecessors[node]) {
      if (source > node) {
        for (let step = source; ancestors[step] > node; step = ancestors[step]) path.push(step);
        for (let step = path.pop(); step !== undefined; step = path.pop()) {
          least[step] = Math.min(least[step], least[ancestors[step]]);
          ancestors[step] = ancestors[ancestors[step]];
        }
      }
      best = Math.min(best, source > node ? least[source] : source);
    }
    semi[node] = least[node] = best;
  }
  const idoms = new Int32Array(parents);
  for (let node = 1; node < count; node++) {
    while (idoms[node] > semi[node]) idoms[node] = idoms[idoms[node]];
  }
  return idoms;
}

/** The dominator tree of a function's blocks. */
export const dominators = defineAnalysis({
  name: "dominators",
  dependsOn: "shape",
  compute: (fn): DominatorTree =>
    new DominatorTree(fn.entry, fn.blockIdBound, (block) => block.outgoing.map((edge) => edge.target)),
});
