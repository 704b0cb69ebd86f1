// The forest of natural loops. Blocks are laid out so that each loop, with the loops inside it, is one range: that
// makes `contains` a comparison, and keeps memory linear however deep the loops nest.
import {
  type Block,
  type DominatorTree,
  defineAnalysis,
  dominators,
  type Edge,
  type Func,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";

/** A natural loop, as it was when the analysis ran. Cycles that share a header are one loop. */
export interface Loop {
  /** Dominates the whole loop. */
  readonly header: Block;
  readonly parent: Loop | undefined;
  /** In the reverse postorder of their headers. */
  readonly children: readonly Loop[];
  /** 1 for an outermost loop. */
  readonly depth: number;
  /** The header's offset in the input, so that a loop can be the place of a remark. */
  readonly offset: number | undefined;
  /** The edges into the header from outside. */
  readonly entries: readonly Edge[];
  /** The edges into the header from inside. */
  readonly backEdges: readonly Edge[];
  /** The edges from inside to outside, those of inner loops too. */
  readonly exits: readonly Edge[];
  /** The length of `blocks()`. */
  readonly blockCount: number;
  /** Whether some cycle inside it has several entries, and so is not among its descendants. */
  readonly isIrreducible: boolean;
  /** Counts the blocks of inner loops too, and takes constant time. False for a block made after the analysis. */
  contains(block: Block): boolean;
  /** Its blocks, with those of inner loops, in reverse postorder: the header is first. */
  blocks(): Block[];
  /** Whether the value is defined outside the loop. */
  isInvariant(value: Value): boolean;
}

/** All the natural loops of a function. */
export interface LoopForest {
  /** The outermost loops, in the reverse postorder of their headers. */
  readonly roots: readonly Loop[];
  /** Whether some cycle has several entries. Such a cycle is not a natural loop, and is not in the forest. */
  readonly isIrreducible: boolean;
  /** The innermost loop that contains the block. */
  loopOf(block: Block): Loop | undefined;
  /** Every loop, each before its parent. */
  innermostFirst(): Loop[];
  /** Every loop, each before its children. */
  outermostFirst(): Loop[];
}

interface Layout {
  /** By block id: the position in reverse postorder, or -1. */
  readonly ranks: Int32Array;
  /** By block id: the position in `blocks`, or -1 outside every loop. */
  readonly positions: Int32Array;
  readonly blocks: Block[];
  /** By position: the block's edges and where they led, which later edits must not change. */
  readonly edges: (readonly Edge[])[];
  readonly targets: (readonly Block[])[];
}

class NaturalLoop implements Loop {
  parent: NaturalLoop | undefined;
  readonly children: NaturalLoop[] = [];
  depth = 1;
  blockCount = 1;
  isIrreducible = false;
  readonly offset: number | undefined;
  /** Where its range of the layout starts, and the first position there not yet given out. */
  start = 0;
  nextFree = 0;
  /** Some loop around this one, for finding the outermost with path compression. */
  shortcut: NaturalLoop | undefined;
  #exits: Edge[] | undefined;

  constructor(
    private readonly layout: Layout,
    readonly header: Block,
    readonly entries: readonly Edge[],
    readonly backEdges: readonly Edge[],
  ) {
    this.offset = header.offset ?? backEdges[0].instruction.offset;
  }

  get exits(): readonly Edge[] {
    if (this.#exits !== undefined) return this.#exits;
    const { edges, targets, positions } = this.layout;
    this.#exits = this.blocks().flatMap(({ id }) =>
      edges[positions[id]].filter((edge) => !this.contains(targets[positions[id]][edge.index])),
    );
    return this.#exits;
  }

  contains(block: Block): boolean {
    const { positions, blocks } = this.layout;
    const position = block.id < positions.length ? positions[block.id] : -1;
    return position >= this.start && position < this.start + this.blockCount && blocks[position] === block;
  }

  blocks(): Block[] {
    const { blocks, ranks } = this.layout;
    return blocks.slice(this.start, this.start + this.blockCount).sort((a, b) => ranks[a.id] - ranks[b.id]);
  }

  isInvariant(value: Value): boolean {
    return !this.contains(value.block);
  }
}

type Owners = (NaturalLoop | undefined)[];

/** The natural loops of a function, in near-linear time. */
export const loops = defineAnalysis({ name: "loops", dependsOn: "shape", compute: findLoops });

/** For editing loops one by one: each as the function has it when its turn comes, unless an edit has done away with it. */
export function* survivingLoops(fn: Func, candidates: readonly Loop[]): Generator<Loop, void> {
  for (const { header } of candidates) {
    const loop = header.isRemoved ? undefined : fn.get(loops).loopOf(header);
    if (loop?.header === header) yield loop;
  }
}

/** Whether no iteration reaches the next without passing through the block. */
export function dominatesBackEdges(tree: DominatorTree, block: Block, loop: Loop): boolean {
  return loop.backEdges.every((edge) => tree.dominates(block, edge.block));
}

function findLoops(fn: Func): LoopForest {
  const order = fn.get(reversePostorder);
  const ranks = new Int32Array(fn.blockIdBound).fill(-1);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank].id] = rank;
  const positions = new Int32Array(fn.blockIdBound).fill(-1);
  const layout: Layout = { ranks, positions, blocks: [], edges: [], targets: [] };
  const owners: Owners = new Array(fn.blockIdBound).fill(undefined);
  const found: NaturalLoop[] = [];
  const sideEntries: Edge[] = [];

  // A header comes before everything that it dominates, so going backwards finds inner loops first.
  for (let rank = order.length - 1; rank >= 0; rank--) {
    const header = order[rank];
    if (!header.incoming.some((edge) => ranks[edge.block.id] >= rank)) continue;
    const { entries, backEdges } = sortIncoming(header, fn.get(dominators));
    for (const edge of entries) if (ranks[edge.block.id] >= rank) sideEntries.push(edge);
    if (backEdges.length === 0) continue;
    const loop = new NaturalLoop(layout, header, entries, backEdges);
    claimBlocks(loop, owners, ranks);
    found.push(loop);
  }

  const roots = layOut(order, owners, layout);
  for (const { target } of sideEntries) {
    const owner = owners[target.id];
    let around = owner?.header === target ? owner.parent : owner;
    for (; around !== undefined && !around.isIrreducible; around = around.parent) around.isIrreducible = true;
  }
  const preorder = found.sort((a, b) => a.start - b.start);
  return {
    roots,
    isIrreducible: sideEntries.length > 0,
    loopOf: (block) => owners[block.id],
    innermostFirst: () => preorder.toSorted((a, b) => a.nextFree - b.nextFree || b.depth - a.depth),
    outermostFirst: () => preorder.slice(),
  };
}

function sortIncoming(header: Block, tree: DominatorTree): { entries: Edge[]; backEdges: Edge[] } {
  const reachable = header.incoming
    .filter((edge) => tree.position(edge.block) >= 0)
    .sort((a, b) => tree.position(a.block) - tree.position(b.block) || a.index - b.index);
  return {
    entries: reachable.filter((edge) => !tree.dominates(header, edge.block)),
    backEdges: reachable.filter((edge) => tree.dominates(header, edge.block)),
  };
}

/** Walks back from the back edges to the header, stepping over each loop already found as one node. */
function claimBlocks(loop: NaturalLoop, owners: Owners, ranks: Int32Array): void {
  owners[loop.header.id] = loop;
  const pending = loop.backEdges.map((edge) => edge.block);
  for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
    const owner = owners[block.id];
    if (owner === undefined) {
      owners[block.id] = loop;
      loop.blockCount++;
      for (const edge of block.incoming) if (ranks[edge.block.id] >= 0) pending.push(edge.block);
      continue;
    }
    const inner = outermost(owner);
    if (inner === loop) continue;
    inner.parent = inner.shortcut = loop;
    loop.blockCount += inner.blockCount;
    for (const edge of inner.entries) pending.push(edge.block);
  }
}

function outermost(loop: NaturalLoop): NaturalLoop {
  let current = loop;
  while (current.shortcut !== undefined) {
    current.shortcut = current.shortcut.shortcut ?? current.shortcut;
    current = current.shortcut;
  }
  return current;
}

/** Gives each loop its range and each block its position, and returns the outermost loops. */
function layOut(order: readonly Block[], owners: Owners, layout: Layout): NaturalLoop[] {
  const roots: NaturalLoop[] = [];
  for (const block of order) {
    const loop = owners[block.id];
    if (loop === undefined) continue;
    if (loop.header === block) {
      const { parent } = loop;
      (parent?.children ?? roots).push(loop);
      loop.depth = (parent?.depth ?? 0) + 1;
      loop.start = loop.nextFree = parent?.nextFree ?? layout.blocks.length;
      if (parent !== undefined) parent.nextFree += loop.blockCount;
      else layout.blocks.length = layout.edges.length = layout.targets.length = loop.start + loop.blockCount;
    }
    const position = loop.nextFree++;
    layout.positions[block.id] = position;
    layout.blocks[position] = block;
    layout.edges[position] = block.outgoing;
    layout.targets[position] = block.outgoing.map((edge) => edge.target);
  }
  return roots;
}
