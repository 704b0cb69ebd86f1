// Finds where each variable holds a value that is still needed, as ranges of positions in the nodes laid end to end.
import type { Uses } from "./count-uses.js";
import { type Graph, type Jump, type Node, successorsOf, type Variable } from "./graph.js";
import { RangeSets } from "./range-sets.js";
import { canBeCaught, GET, GET_LAST, kindOf, operandOf, operatorOf, SET, step } from "./steps.js";

/** After this many visits to nodes, a variable that lives through many gets one range that covers them all. */
const EXACT_VISITS = 4_000_000;
const SHORT_WALK = 64;

/** A node has one position for its parameters, one for each step, and one for its ending. */
export class Positions {
  private readonly starts: Int32Array;
  /** The first and the last step that can reach the node's handlers. */
  private readonly firstSites: Int32Array;
  private readonly lastSites: Int32Array;

  constructor(graph: Graph, nodes: readonly Node[]) {
    this.starts = new Int32Array(graph.nodes.length);
    this.firstSites = new Int32Array(graph.hasHandlers ? graph.nodes.length : 0);
    this.lastSites = this.firstSites.slice();
    const isSite = (step: number): boolean => {
      const op = operatorOf(step, graph.instructions);
      return op !== undefined && canBeCaught(op);
    };
    let position = 0;
    for (const node of nodes) {
      this.starts[node.id] = position;
      position += node.code.length + 2;
      if (node.handlers.length === 0) continue;
      // A legacy rethrow is the ending.
      const first = node.code.findIndex(isSite);
      this.firstSites[node.id] = first < 0 ? node.code.length : first;
      this.lastSites[node.id] = node.ending === "rethrow" ? node.code.length : node.code.findLastIndex(isSite);
    }
  }

  start(node: Node): number {
    return this.starts[node.id];
  }

  /** The position of a step. The ending counts as the step after the last. */
  at(node: Node, index: number): number {
    return this.starts[node.id] + 1 + index;
  }

  end(node: Node): number {
    return this.starts[node.id] + node.code.length + 2;
  }

  /** The step before which whatever the node's handlers need must be in place. */
  firstSite(node: Node): number {
    return this.firstSites[node.id];
  }

  /** How long what this jump needs must last in the node that it leaves. */
  neededUntil({ from, to }: Jump): number {
    return to.catches === undefined ? this.end(from) : this.at(from, this.lastSites[from.id]) + 1;
  }
}

export interface LiveRanges {
  readonly positions: Positions;
  /** One set for each variable. */
  readonly ranges: RangeSets;
  /** By variable: the position that sets it. */
  readonly definitions: Int32Array;
}

/** Also marks the last read of each variable in the code. */
export function findLiveRanges(graph: Graph, nodes: readonly Node[], uses: Uses): LiveRanges {
  return new Liveness(graph, nodes, uses).compute();
}

class Liveness {
  private readonly positions: Positions;
  private readonly ranges: RangeSets;
  /** By variable: where it is set, its last use in that node, and the head of its list of uses in other nodes. */
  private readonly definingNodes: Int32Array;
  private readonly definitions: Int32Array;
  private readonly lastNearUses: Int32Array;
  private readonly farUses: Int32Array;
  /** Triples of a node's place, a position and the next triple. */
  private readonly useLists: number[] = [0];
  /** By node id: its place in `nodes`. */
  private readonly places: Int32Array;
  /** By place: the last variable found alive there, plus one, and until where. */
  private readonly visitors: Int32Array;
  private readonly liveEnds: Int32Array;
  /** The ways into each node, as pairs of a place and the position there that the way leaves from. */
  private readonly ways: number[] = [];
  private readonly firstWays: Int32Array;
  private readonly visited: Int32Array;
  private visitedCount = 0;
  private visitsLeft = EXACT_VISITS;
  private cycleEnds: Int32Array | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly nodes: readonly Node[],
    private readonly uses: Uses,
  ) {
    const count = graph.types.length;
    this.positions = new Positions(graph, nodes);
    this.ranges = new RangeSets(count);
    this.definingNodes = new Int32Array(count);
    this.definitions = new Int32Array(count);
    this.lastNearUses = new Int32Array(count);
    this.farUses = new Int32Array(count);
    this.places = new Int32Array(graph.nodes.length);
    this.visitors = new Int32Array(nodes.length);
    this.liveEnds = new Int32Array(nodes.length);
    this.firstWays = new Int32Array(nodes.length + 1);
    this.visited = new Int32Array(nodes.length);
  }

  compute(): LiveRanges {
    const { nodes, positions, ranges, definitions, lastNearUses } = this;
    for (let place = 0; place < nodes.length; place++) this.places[nodes[place].id] = place;
    for (let place = 0; place < nodes.length; place++) this.scan(nodes[place], place);
    for (let variable = 0; variable < lastNearUses.length; variable++) {
      if (this.farUses[variable] !== 0) this.addFarRanges(variable);
      else if (lastNearUses[variable] !== 0)
        this.addRange(variable, definitions[variable], lastNearUses[variable], this.definingNodes[variable]);
    }
    return { positions, ranges, definitions };
  }

  private scan(node: Node, place: number): void {
    const { code } = node;
    const start = this.positions.start(node);
    for (let index = 0; index < node.params.length; index++) this.define(node.params[index], place, start);
    for (let index = 0; index < code.length; index++) {
      const kind = kindOf(code[index]);
      if (kind === GET_LAST) code[index] = step(GET, operandOf(code[index]));
      if (kind === GET || kind === GET_LAST) this.use(operandOf(code[index]), place, start + 1 + index);
      else if (kind >= SET) this.define(operandOf(code[index]), place, start + 1 + index);
    }
    const jumps = successorsOf(node);
    for (let at = 0; at < jumps.length; at++) {
      const { args } = jumps[at];
      for (let index = 0; index < args.length; index++) {
        if (this.uses.constants[args[index]] !== undefined) continue;
        this.use(args[index], place, this.positions.neededUntil(jumps[at]));
      }
    }
    this.firstWays[place] = this.ways.length;
    for (let at = 0; at < node.incoming.length; at++) {
      const jump = node.incoming[at];
      this.ways.push(this.places[jump.from.id], this.positions.neededUntil(jump));
    }
    this.firstWays[place + 1] = this.ways.length;
  }

  private define(variable: Variable, place: number, position: number): void {
    this.definingNodes[variable] = place;
    this.definitions[variable] = position;
    this.lastNearUses[variable] = position + 1;
  }

  private use(variable: Variable, place: number, position: number): void {
    if (this.definingNodes[variable] === place)
      this.lastNearUses[variable] = Math.max(this.lastNearUses[variable], position);
    else this.farUses[variable] = this.useLists.push(place, position, this.farUses[variable]) - 3;
  }

  /** Walks back from each use to the definition, which dominates them all. */
  private addFarRanges(variable: Variable): void {
    const { useLists, visited, ways, firstWays } = this;
    const definingNode = this.definingNodes[variable];
    this.visitedCount = 0;
    this.reach(variable, definingNode, this.lastNearUses[variable]);
    for (let use = this.farUses[variable]; use !== 0; use = useLists[use + 2]) {
      this.reach(variable, useLists[use], useLists[use + 1]);
    }
    const limit = this.visitedCount + Math.max(SHORT_WALK, this.visitsLeft);
    for (let index = 1; index < this.visitedCount; index++) {
      const first = firstWays[visited[index]];
      const end = firstWays[visited[index] + 1];
      this.visitsLeft -= (end - first) >> 1;
      if (this.visitedCount + ((end - first) >> 1) > limit && this.addCoveringRange(variable)) return;
      for (let way = first; way < end; way += 2) this.reach(variable, ways[way], ways[way + 1]);
    }
    this.sortVisited(variable);
    this.addVisitedRanges(variable);
  }

  private addVisitedRanges(variable: Variable): void {
    const { visited, nodes, positions, liveEnds } = this;
    let start = this.definitions[variable];
    let last = visited[0];
    for (let index = 1; index < this.visitedCount; index++) {
      const place = visited[index];
      if (liveEnds[last] !== positions.start(nodes[place])) {
        this.addRange(variable, start, liveEnds[last], last);
        start = positions.start(nodes[place]);
      }
      last = place;
    }
    this.addRange(variable, start, liveEnds[last], last);
  }

  private reach(variable: Variable, place: number, position: number): void {
    if (this.visitors[place] !== variable + 1) {
      this.visitors[place] = variable + 1;
      this.liveEnds[place] = position;
      this.visited[this.visitedCount++] = place;
    } else if (position > this.liveEnds[place]) {
      this.liveEnds[place] = position;
    }
  }

  private sortVisited(variable: Variable): void {
    const { visited, visitedCount, visitors } = this;
    let last = 0;
    for (let index = 0; index < visitedCount; index++) last = Math.max(last, visited[index]);
    if (last - visited[0] > 16 * visitedCount) visited.subarray(0, visitedCount).sort();
    else {
      for (let place = visited[0], count = 0; place <= last; place++) {
        if (visitors[place] === variable + 1) visited[count++] = place;
      }
    }
  }

  private addRange(variable: Variable, start: number, end: number, lastPlace: number): void {
    this.ranges.add(variable, start, end);
    const node = this.nodes[lastPlace];
    const index = end - this.positions.at(node, 0);
    if (index < node.code.length && node.code[index] === step(GET, variable))
      node.code[index] = step(GET_LAST, variable);
  }

  /** From the definition to the end of every cycle that a use lies in. */
  private addCoveringRange(variable: Variable): true {
    this.cycleEnds ??= this.findCycleEnds();
    let last = 0;
    for (const place of this.visited.subarray(0, this.visitedCount)) last = Math.max(last, this.cycleEnds[place]);
    this.ranges.add(variable, this.definitions[variable], this.positions.end(this.nodes[last]));
    return true;
  }

  /** By place: the last place from which jumps back can lead to this one or an earlier one. */
  private findCycleEnds(): Int32Array {
    const ends = new Int32Array(this.graph.nodes.length);
    let end = 0;
    for (const [place, { incoming }] of this.nodes.entries()) {
      for (const jump of incoming) end = Math.max(end, this.places[jump.from.id]);
      ends[place] = Math.max(end, place);
    }
    for (let place = this.nodes.length - 1; place >= 0; place--) ends[place] = ends[ends[place]];
    return ends;
  }
}
