// Places the copies that coalescing left. The best place for one is nowhere, when the local still has the zero that it
// started with. Next is a point that serves several jumps, then just before the branch, and last a node on the jump.
import { DominatorTree, type Immediate } from "@reknit/ir-core";
import type { Leaders } from "./coalesce.js";
import type { Uses } from "./count-uses.js";
import { type Graph, type Jump, type Node, successorsOf, type Variable } from "./graph.js";
import type { LiveRanges } from "./live-ranges.js";
import { GET_LAST, type Step, step } from "./steps.js";
import { append, type Placement, sourceOf, writeCopies } from "./write-copies.js";

/** How many nodes a copy may be hoisted over at a time, and how many earlier copies a jump tries to share. */
const MAX_WALK = 256;
const MAX_SHARES = 3;

/** Jumps that need the same value in the same variable. */
interface Demand {
  readonly value: Variable;
  readonly source: Step;
  readonly target: Variable;
  readonly isZero: boolean;
  readonly jumps: Jump[];
}

/** A copy before the step `index` of `node`, with the ranges over which its target must keep the value. */
interface Copy {
  node: Node;
  index: number;
  readonly held: Map<Node, readonly [start: number, end: number]>;
  readonly jumps: Jump[];
}

/** The index of a copy that the start of the function makes for nothing. */
const AT_START = -1;

export function placeCopies(
  graph: Graph,
  nodes: readonly Node[],
  uses: Uses,
  live: LiveRanges,
  leaders: Leaders,
): void {
  const demands = findDemands(nodes, uses, live, leaders);
  if (demands.length === 0) return;
  demands.sort((a, b) => Number(b.isZero) - Number(a.isZero) || b.jumps.length - a.jumps.length);
  const placer = new Placer(graph, live);
  for (const demand of demands) placer.place(demand);
  writeCopies(graph, placer.placement, live, uses, leaders);
}

function constantKey(imm: Immediate): string {
  if (imm.kind === "heap") return "0";
  return "value" in imm ? `${imm.value}` : "bits" in imm ? `${imm.bits}` : `$${"index" in imm && imm.index}`;
}

function findDemands(nodes: readonly Node[], uses: Uses, live: LiveRanges, leaders: Leaders): Demand[] {
  const demands = new Map<string, Demand>();
  for (const node of nodes) {
    for (const jump of successorsOf(node)) {
      for (let index = 0; index < jump.args.length; index++) {
        const value = jump.args[index];
        const target = leaders[jump.to.params[index]];
        if (leaders[value] === target) continue;
        const constant = uses.constants[value];
        const name = constant === undefined ? `%${value}` : constantKey(constant.imm);
        let demand = demands.get(`${target} ${name}`);
        if (demand === undefined) {
          const isLast = uses.counts[value] === 1 && live.definitions[value] >= live.positions.start(node);
          const source = isLast && !constant ? step(GET_LAST, leaders[value]) : sourceOf(value, uses, leaders);
          demand = { value, source, target, isZero: name === "0", jumps: [] };
          demands.set(`${target} ${name}`, demand);
        }
        demand.jumps.push(jump);
      }
    }
  }
  return [...demands.values()];
}

/** Decides where the copies go. */
class Placer {
  readonly placement: Placement = { beforeSites: new Map(), beforeEndings: new Map(), onJumps: new Map() };
  private dominators: DominatorTree<Node> | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly live: LiveRanges,
  ) {}

  place(demand: Demand): void {
    const { source, target } = demand;
    const { beforeSites, beforeEndings, onJumps } = this.placement;
    const free: Copy = { node: this.graph.entry, index: AT_START, held: new Map(), jumps: [] };
    const copies: Copy[] = [];
    for (const jump of demand.jumps) {
      if (demand.isZero && this.extend(free, demand, jump, free.node, AT_START)) continue;
      if (copies.slice(-MAX_SHARES).findLast((copy) => this.share(copy, demand, jump))) continue;
      const { from, to } = jump;
      const index = to.catches === undefined ? from.code.length : this.live.positions.firstSite(from);
      const copy: Copy = { node: from, index, held: new Map(), jumps: [] };
      if (this.extend(copy, demand, jump, from, index)) copies.push(copy);
      else append(onJumps, jump, { source, target, owner: jump });
    }
    for (const { node, index, jumps } of copies) {
      const owner = jumps.length === 1 ? jumps[0] : undefined;
      append(index === node.code.length ? beforeEndings : beforeSites, node, { source, target, owner });
    }
  }

  /** Tries to move a copy up to where it serves this jump too. */
  private share(copy: Copy, demand: Demand, jump: Jump): boolean {
    const { graph, live } = this;
    this.dominators ??= new DominatorTree(graph.entry, graph.nodes.length, (node) =>
      successorsOf(node).map(({ to }) => to),
    );
    let node = jump.from;
    for (let height = 0; !this.dominators.dominates(node, copy.node); height++) {
      if (height === MAX_WALK) return false;
      node = this.dominators.parent(node) as Node;
    }
    const index = node.handlers.length > 0 ? live.positions.firstSite(node) : node.code.length;
    if (live.definitions[demand.value] >= live.positions.at(node, index)) return false;
    return this.extend(copy, demand, jump, node, index);
  }

  /** Puts a copy at this point, if nothing else needs its target between there and its jumps, the new one included. */
  private extend(copy: Copy, { target }: Demand, jump: Jump, node: Node, index: number): boolean {
    const { positions, ranges } = this.live;
    const held = new Map<Node, readonly [number, number]>();
    const added: number[] = [];
    const work: [Node, number][] = [[jump.from, positions.neededUntil(jump)]];
    if (copy.jumps.length > 0) work.push([copy.node, 0]);
    for (let item = work.pop(); item !== undefined; item = work.pop()) {
      const [at, until] = item;
      const start = at === node ? positions.at(node, index) : positions.start(at);
      const old = held.get(at) ?? copy.held.get(at);
      const [oldStart, oldEnd] = old ?? [until, until];
      if (start < oldStart) added.push(start, oldStart);
      if (oldEnd < until) added.push(oldEnd, until);
      if (start < oldStart && ranges.overlapsRange(target, start, oldStart)) return false;
      if (oldEnd < until && ranges.overlapsRange(target, oldEnd, until)) return false;
      held.set(at, [start, Math.max(until, oldEnd)]);
      if (at === node || start === oldStart) continue;
      if (held.size + at.incoming.length > MAX_WALK) return false;
      for (const entering of at.incoming) work.push([entering.from, positions.neededUntil(entering)]);
    }
    for (let at = 0; at < added.length; at += 2) ranges.add(target, added[at], added[at + 1]);
    for (const [at, range] of held) copy.held.set(at, range);
    copy.node = node;
    copy.index = index;
    copy.jumps.push(jump);
    return true;
  }
}
