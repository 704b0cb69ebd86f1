// Lays the nodes out so that only a loop's latches jump backwards, and so that nothing jumps into the middle of a loop
// or of a legacy `catch`. A node follows the one that made it ready, which gives fallthroughs and `if`s; weights, and
// then the function's own layout, choose among several.
import { type Graph, type Jump, type Node, successorsOf } from "./graph.js";

/** A loop or a `catch` that is being laid out. Only nodes that its first one dominates may come before it ends. */
interface Region {
  readonly start: number;
  /** The latches or rethrows still to be placed. */
  waiting: number;
  /** The ready nodes, as a list through `Orderer.below`: the next to place, and the last. */
  top: Node | undefined;
  bottom: Node | undefined;
}

/** The nodes, each before its successors except along jumps that close a cycle. The exit is left out. */
export function depthFirstOrder(graph: Graph): Node[] {
  const order: Node[] = [];
  const jumpsLeft = new Int32Array(graph.nodes.length).fill(-1);
  const stack: Node[] = [];
  const enter = (node: Node): void => {
    jumpsLeft[node.id] = node.jumps.length + node.handlers.length;
    stack.push(node);
  };
  jumpsLeft[graph.exit.id] = 0;
  enter(graph.entry);
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    const index = --jumpsLeft[node.id];
    if (index < 0) {
      jumpsLeft[node.id] = 0;
      order.push(node);
      stack.pop();
    } else {
      const { to } = index < node.jumps.length ? node.jumps[index] : node.handlers[index - node.jumps.length];
      if (jumpsLeft[to.id] < 0) enter(to);
    }
  }
  return order.reverse();
}

/** The exit comes last. Undefined if there is no such order, as for an irreducible graph. */
export function orderNodes(graph: Graph): Node[] | undefined {
  return new Orderer(graph).run();
}

class Orderer {
  private readonly order: Node[] = [];
  private readonly regions: Region[] = [{ start: 0, waiting: 1, top: undefined, bottom: undefined }];
  /** The rest is by node id. */
  private readonly depthFirst: Int32Array;
  private readonly entriesLeft: Int32Array;
  private readonly latchCounts: Int32Array;
  /** The position of the first predecessor. */
  private readonly firstEntries: Int32Array;
  private readonly regionOf: (Region | undefined)[];
  private readonly below: (Node | undefined)[];
  private readonly count: number;

  constructor(private readonly graph: Graph) {
    const size = graph.nodes.length;
    this.depthFirst = new Int32Array(size);
    this.entriesLeft = new Int32Array(size);
    this.latchCounts = new Int32Array(size);
    this.firstEntries = new Int32Array(size).fill(size);
    this.regionOf = new Array(size);
    this.below = new Array(size);
    const nodes = depthFirstOrder(graph);
    this.count = nodes.length;
    for (let index = 0; index < nodes.length; index++) this.depthFirst[nodes[index].id] = index;
    this.depthFirst[graph.exit.id] = nodes.length;
    for (const node of nodes) {
      const jumps = successorsOf(node);
      for (let at = 0; at < jumps.length; at++) {
        (this.isBack(jumps[at]) ? this.latchCounts : this.entriesLeft)[jumps[at].to.id]++;
      }
      if (node.catches?.outer !== undefined) this.entriesLeft[node.catches.outer.id]++;
    }
  }

  run(): Node[] | undefined {
    const { regions, order, graph } = this;
    for (let node: Node | undefined = graph.entry; node !== undefined; node = this.takeNext()) {
      if (!this.place(node)) return undefined;
      while (regions[regions.length - 1].waiting === 0) this.closeRegion();
    }
    if (order.length < this.count) return undefined;
    order.push(graph.exit);
    return order;
  }

  private isBack({ from, to }: Jump): boolean {
    return this.depthFirst[to.id] <= this.depthFirst[from.id];
  }

  private place(node: Node): boolean {
    const position = this.order.push(node) - 1;
    if (node.catches !== undefined && this.latchCounts[node.id] > 0) return false;
    const waiting = node.catches?.rethrowCount ?? this.latchCounts[node.id];
    if (waiting > 0) {
      const region = { start: position, waiting, top: undefined, bottom: undefined };
      this.regionOf[node.id] = region;
      this.regions.push(region);
    }
    if (node.rethrows?.catches?.rethrowCount && !this.arrive(node.rethrows)) return false;
    const ready: Jump[] = [];
    const jumps = successorsOf(node);
    for (let at = 0; at < jumps.length; at++) {
      const jump = jumps[at];
      const { id } = jump.to;
      if (this.isBack(jump)) {
        if (!this.arrive(jump.to)) return false;
      } else {
        this.firstEntries[id] = Math.min(this.firstEntries[id], position);
        if (--this.entriesLeft[id] === 0 && jump.to !== this.graph.exit) ready.push(jump);
      }
    }
    const outer = node.catches?.outer;
    if (outer !== undefined && --this.entriesLeft[outer.id] === 0) this.makeReady(outer);
    if (ready.length > 2) ready.sort(this.leastUrgentFirst);
    else if (ready.length === 2 && this.leastUrgentFirst(ready[1], ready[0]) < 0) ready.reverse();
    for (let at = 0; at < ready.length; at++) this.makeReady(ready[at].to);
    return true;
  }

  /** A legacy `catch` costs least right after its calls. Otherwise a handler is cold, and goes out of the way. */
  private readonly leastUrgentFirst = (a: Jump, b: Jump): number => {
    const landings = Number(a.to.catches !== undefined) - Number(b.to.catches !== undefined);
    if (landings !== 0) return this.graph.isLegacy ? landings : -landings;
    return (a.weight ?? 0) - (b.weight ?? 0) || b.to.rank - a.to.rank;
  };

  private arrive(head: Node): boolean {
    const region = this.regionOf[head.id];
    return region !== undefined && region.waiting-- > 0;
  }

  /** It waits in the innermost region that holds all its predecessors. */
  private makeReady(node: Node): void {
    const { regions } = this;
    let low = 0;
    for (let high = regions.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (regions[middle].start <= this.firstEntries[node.id]) low = middle;
      else high = middle;
    }
    const region = regions[low];
    this.below[node.id] = region.top;
    if (region.top === undefined) region.bottom = node;
    region.top = node;
  }

  private closeRegion(): void {
    const { top, bottom } = this.regions.pop() as Region;
    if (top === undefined || bottom === undefined) return;
    const outer = this.regions[this.regions.length - 1];
    this.below[bottom.id] = outer.top;
    if (outer.top === undefined) outer.bottom = bottom;
    outer.top = top;
  }

  private takeNext(): Node | undefined {
    const region = this.regions[this.regions.length - 1];
    const node = region.top;
    if (node !== undefined) region.top = this.below[node.id];
    return node;
  }
}
