// Finds the cycles that have several entries. A depth-first search that takes likely edges first gives each its header.
import type { Block, Edge, Func } from "@reknit/ir-core";

export interface Cycle {
  readonly header: Block;
  parent: Cycle | undefined;
  /** The edges that close it. */
  readonly backEdges: Edge[];
  /** The edges from outside to its other blocks, except those that enter a cycle around it as well. */
  readonly sideEntries: Edge[];
  hasSideEntries: boolean;
}

export interface Cycles {
  /** Those with side entries, each before the ones inside it. */
  readonly tangled: readonly Cycle[];
  /** The innermost cycle that holds the block. */
  cycleOf(block: Block): Cycle | undefined;
  /** The edge by which the search first came to the block. */
  treeEdge(block: Block): Edge | undefined;
  /** The position in the search, which reaches a header before the rest of its cycle. */
  position(block: Block): number;
}

/** An entry is looked at once for each cycle that it enters. This bounds that work, and the tables that follow. */
const MAX_CROSSINGS_PER_BLOCK = 16;

/** Undefined if the cycles are too tangled. Every block must be reachable. */
export function findCycles(fn: Func): Cycles | undefined {
  const { order, positions, ends, treeEdges } = search(fn);
  const owners: (Cycle | undefined)[] = new Array(fn.blockIdBound);
  /** By position: a header that has taken the block in, or the block itself, and the edges that enter what it holds. */
  const leaders = Int32Array.from(order.keys());
  const entries: (readonly Edge[])[] = order.map((block) => block.incoming);
  const leaderOf = (block: Block): number => {
    let at = positions[block.id];
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  const outermost = new Map<Edge, Cycle>();
  const cycles: Cycle[] = [];
  let crossingsLeft = MAX_CROSSINGS_PER_BLOCK * (order.length + 16);
  for (let head = order.length - 1; head >= 0; head--) {
    const header = order[head];
    const isBelow = ({ block }: Edge): boolean => positions[block.id] >= head && positions[block.id] < ends[head];
    const backEdges = header.incoming.filter(isBelow);
    if (backEdges.length === 0) continue;
    const cycle: Cycle = { header, parent: undefined, backEdges, sideEntries: [], hasSideEntries: false };
    const entering = header.incoming.filter((edge) => !isBelow(edge));
    owners[header.id] = cycle;
    const pending = backEdges.slice();
    for (let edge = pending.pop(); edge !== undefined; edge = pending.pop()) {
      if (!isBelow(edge)) {
        if (--crossingsLeft < 0) return undefined;
        entering.push(edge);
        outermost.set(edge, cycle);
        cycle.hasSideEntries = true;
        continue;
      }
      const member = leaderOf(edge.block);
      if (member === head) continue;
      leaders[member] = head;
      const inner = owners[order[member].id];
      if (inner === undefined) owners[order[member].id] = cycle;
      else inner.parent = cycle;
      for (const entry of entries[member]) pending.push(entry);
    }
    entries[head] = entering;
    cycles.push(cycle);
  }
  for (const [edge, cycle] of outermost) cycle.sideEntries.push(edge);
  return {
    tangled: cycles.filter((cycle) => cycle.hasSideEntries).reverse(),
    cycleOf: (block) => owners[block.id],
    treeEdge: (block) => treeEdges[block.id],
    position: (block) => positions[block.id] ?? -1,
  };
}

interface Search {
  readonly order: Block[];
  /** By block id. */
  readonly positions: Int32Array;
  readonly treeEdges: (Edge | undefined)[];
  /** By position: where the blocks below it end. */
  readonly ends: number[];
}

function search(fn: Func): Search {
  const found: Search = {
    order: [],
    positions: new Int32Array(fn.blockIdBound).fill(-1),
    treeEdges: new Array(fn.blockIdBound),
    ends: [],
  };
  const path: { position: number; edges: Edge[] }[] = [];
  const enter = (block: Block): void => {
    const position = found.order.push(block) - 1;
    const { edges, weights } = block.terminator;
    found.positions[block.id] = position;
    found.ends.push(0);
    const likeliestLast = (a: Edge, b: Edge): number =>
      (weights ? weights[a.index] - weights[b.index] : 0) || b.index - a.index;
    path.push({ position, edges: edges.toSorted(likeliestLast) });
  };
  enter(fn.entry);
  for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
    const edge = top.edges.pop();
    if (edge === undefined) {
      found.ends[top.position] = found.order.length;
      path.pop();
    } else if (found.positions[edge.target.id] < 0) {
      found.treeEdges[edge.target.id] = edge;
      enter(edge.target);
    }
  }
  return found;
}
