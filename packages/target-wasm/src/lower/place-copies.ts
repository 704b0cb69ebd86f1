// Places the copies that coalescing left. The best place for one is nowhere, when the local still has the zero that it
// started with. Next is a point that serves several jumps, then just before the branch, and last a node on the jump.
import { DominatorTree, type Immediate, type Instruction, isRefType, sameImmediate } from "@reknit/ir-core";
import type { Leaders } from "./coalesce.js";
import type { Uses } from "./count-uses.js";
import { type Graph, type Jump, type Node, successorsOf, type Variable } from "./graph.js";
import type { LiveRanges } from "./live-ranges.js";
import { GET_LAST, kindOf, operandOf, RUN, SET, type Step, step, touches } from "./steps.js";
import { append, type Placement, sourceOf, writeCopies } from "./write-copies.js";

/** How many nodes a copy may be hoisted over at a time, and how many earlier copies a jump tries to share. */
const MAX_WALK = 256;
const MAX_SHARES = 3;
const MAX_TEE_DISTANCE = 64;

/** Jumps that need the same value in the same variable. */
interface Demand {
  readonly value: Variable;
  readonly source: Step;
  readonly target: Variable;
  readonly isZero: boolean;
  readonly jumps: Jump[];
}

interface Range {
  readonly start: number;
  readonly end: number;
}

/** A copy before the step `index` of `node`, with the ranges over which its target must keep the value. */
interface Copy {
  node: Node;
  index: number;
  readonly held: Map<Node, Range>;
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
  // Fixing a copy's place can take up more of its target, so that waits until every copy has one.
  const copies = demands.map((demand) => placer.reserve(demand));
  for (let at = 0; at < demands.length; at++) for (const copy of copies[at]) placer.fix(copy, demands[at]);
  writeCopies(graph, placer.placement, live, uses, leaders);
}

function constantKey(imm: Immediate): string {
  if (imm.kind === "heap") return "0";
  return "value" in imm ? `${imm.value}` : "bits" in imm ? `${imm.bits}` : `$${"index" in imm && imm.index}`;
}

function isSameConstant({ op, imm }: Instruction, constant: Immediate): boolean {
  return op.pure && imm.kind === constant.kind && sameImmediate(imm, constant);
}

function findDemands(nodes: readonly Node[], uses: Uses, live: LiveRanges, leaders: Leaders): Demand[] {
  const demands = new Map<string, Demand>();
  for (const node of nodes) {
    const jumps = successorsOf(node);
    for (let at = 0; at < jumps.length; at++) {
      const jump = jumps[at];
      for (let index = 0; index < jump.args.length; index++) {
        const value = jump.args[index];
        const target = leaders[jump.to.params[index]];
        if (leaders[value] === target) continue;
        const constant = uses.constants[value];
        const name = constant === undefined ? `%${value}` : constantKey(constant.imm);
        const key = `${target} ${name}`;
        let demand = demands.get(key);
        if (demand === undefined) {
          const isLast = uses.counts[value] === 1 && live.definitions[value] >= live.positions.start(node);
          const source = isLast && !constant ? step(GET_LAST, leaders[value]) : sourceOf(value, uses, leaders);
          demand = { value, source, target, isZero: name === "0", jumps: [] };
          demands.set(key, demand);
        }
        demand.jumps.push(jump);
      }
    }
  }
  return [...demands.values()];
}

/** Decides where the copies go. */
class Placer {
  readonly placement: Placement = {
    beforeSites: new Map(),
    tees: new Map(),
    beforeEndings: new Map(),
    onJumps: new Map(),
  };
  private dominators: DominatorTree<Node> | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly live: LiveRanges,
  ) {}

  reserve(demand: Demand): Copy[] {
    const { source, target } = demand;
    const free: Copy = { node: this.graph.entry, index: AT_START, held: new Map(), jumps: [] };
    const copies: Copy[] = [];
    for (const jump of demand.jumps) {
      if (demand.isZero && this.extend(free, demand, jump, free.node, AT_START)) continue;
      if (copies.slice(-MAX_SHARES).findLast((copy) => this.share(copy, demand, jump))) continue;
      const { from, to } = jump;
      const index = to.catches === undefined ? from.code.length : this.live.positions.firstSite(from);
      const copy: Copy = { node: from, index, held: new Map(), jumps: [] };
      if (this.extend(copy, demand, jump, from, index)) copies.push(copy);
      else append(this.placement.onJumps, jump, { source, target, owner: jump });
    }
    return copies;
  }

  fix({ node, index, jumps }: Copy, demand: Demand): void {
    const { source, target } = demand;
    const { beforeSites, beforeEndings } = this.placement;
    const owner = jumps.length === 1 ? jumps[0] : undefined;
    const { positions } = this.live;
    const mayBeResult =
      node.ending === "jump" && owner?.to.params.length === 1 && positions.start(owner.to) > positions.start(node);
    if (!mayBeResult && this.tee(node, index, demand)) return;
    append(index === node.code.length ? beforeEndings : beforeSites, node, { source, target, owner });
  }

  /** Tries to make the copy at an earlier step that has the value on the stack anyway. */
  private tee(node: Node, limit: number, { value, source, target }: Demand): boolean {
    const { positions, ranges, definitions } = this.live;
    const { instructions, types } = this.graph;
    // A tee gives its value the type of the local, which may be wider than what the code after it needs.
    if (isRefType(types[target])) return false;
    const constant = kindOf(source) === RUN ? instructions[operandOf(source)].imm : undefined;
    const first = Math.max(0, limit - MAX_TEE_DISTANCE, constant ? 0 : definitions[value] - positions.at(node, 0));
    for (let index = limit - 1; index >= first; index--) {
      const found = node.code[index];
      const hasValue = constant
        ? kindOf(found) === RUN && isSameConstant(instructions[operandOf(found)], constant)
        : touches(found, operandOf(source));
      if (!hasValue) continue;
      const start = positions.at(node, index);
      const end = positions.at(node, limit);
      if (ranges.overlapsRange(target, start, end)) return false;
      ranges.add(target, start, end);
      append(this.placement.tees, node, { index: kindOf(found) === SET ? index : index + 1, target });
      return true;
    }
    return false;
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
    const held = new Map<Node, Range>();
    const added: number[] = [];
    // Pairs of a node's id and the position until which it must hold the value.
    const work = [jump.from.id, positions.neededUntil(jump)];
    if (copy.jumps.length > 0) work.push(copy.node.id, 0);
    while (work.length > 0) {
      const until = work.pop() as number;
      const at = this.graph.nodes[work.pop() as number];
      const start = at === node ? positions.at(node, index) : positions.start(at);
      const old = held.get(at) ?? copy.held.get(at);
      const oldStart = old === undefined ? until : old.start;
      const oldEnd = old === undefined ? until : old.end;
      if (start < oldStart) added.push(start, oldStart);
      if (oldEnd < until) added.push(oldEnd, until);
      if (start < oldStart && ranges.overlapsRange(target, start, oldStart)) return false;
      if (oldEnd < until && ranges.overlapsRange(target, oldEnd, until)) return false;
      held.set(at, { start, end: Math.max(until, oldEnd) });
      if (at === node || start === oldStart) continue;
      if (held.size + at.incoming.length > MAX_WALK) return false;
      for (const entering of at.incoming) work.push(entering.from.id, positions.neededUntil(entering));
    }
    for (let at = 0; at < added.length; at += 2) ranges.add(target, added[at], added[at + 1]);
    held.forEach((range, at) => void copy.held.set(at, range));
    copy.node = node;
    copy.index = index;
    copy.jumps.push(jump);
    return true;
  }
}
