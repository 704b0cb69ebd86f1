// Gives every cycle one entry. Where little code lies between the other entries and a chosen one, that code is copied
// for those who come from outside. Otherwise a dispatcher becomes the entry, and a variable tells it where to go on.
// Jumps inside the cycle go through it only if they must, so forward jumps and inner loops stay direct.
// Variables have their values by now and not SSA form, so a copy is only more nodes.
import { DominatorTree } from "@reknit/ir-core";
import { cyclesAmong } from "./components.js";
import {
  connect,
  endWithJump,
  type Graph,
  type Jump,
  type Node,
  redirect,
  successorsOf,
  type Variable,
} from "./graph.js";
import type { RangeSets } from "./range-sets.js";
import { codeSize } from "./sizes.js";
import { GET, NUMBER, SET, step } from "./steps.js";
import { append } from "./write-copies.js";

/** About the bytes of a dispatcher with its jumps. A smaller copy wins on size as well as on speed. */
const MAX_COPY = 20;
/** What a jump adds to the size of a node. */
const JUMP_SIZE = 3;
const MAX_HEADERS_TRIED = 4;
/** After this many visits to nodes, one dispatcher serves all the cycles of a component. */
const MAX_VISITS = 1_000_000;

export function makeReducible(graph: Graph, ranges: RangeSets): void {
  const reducer = new Reducer(graph, ranges);
  const work = [graph.relink()];
  for (let nodes = work.pop(); nodes !== undefined; nodes = work.pop()) {
    for (const cycle of cyclesAmong(nodes)) work.push(...reducer.reduce(new Set(cycle)));
  }
  graph.relink();
}

function jumpsInto(node: Node, isWanted: (from: Node) => boolean): Jump[] {
  return node.incoming.filter((jump) => jump.to === node && isWanted(jump.from));
}

class Reducer {
  private selector: Variable | undefined;
  private visits = 0;
  private copiesLeft: number;

  constructor(
    private readonly graph: Graph,
    private readonly ranges: RangeSets,
  ) {
    this.copiesLeft = graph.nodes.length + MAX_COPY;
  }

  /** Returns the sets of nodes in which cycles may remain. */
  reduce(cycle: Set<Node>): Node[][] {
    this.visits += cycle.size;
    const isLastRound = this.visits > MAX_VISITS;
    this.splitLandings(cycle, isLastRound);
    const entries = [...cycle].filter((node) => jumpsInto(node, (from) => !cycle.has(from)).length > 0);
    entries.sort((a, b) => a.rank - b.rank);
    if (isLastRound) {
      this.dispatch(cycle, entries, true);
      return [];
    }
    const copy = this.cheapestCopy(cycle, entries);
    if (copy === undefined) {
      this.dispatch(cycle, entries, false);
      return [[...cycle]];
    }
    const twins = this.copyForOutsiders(copy.nodes, cycle);
    cycle.delete(copy.header);
    return [[...cycle], twins];
  }

  /** A handler's jump can neither go through a dispatcher nor close a loop, but the one after its landing can. */
  private splitLandings(cycle: Set<Node>, forEachCall: boolean): void {
    for (const landing of [...cycle]) {
      if (landing.catches === undefined) continue;
      if (jumpsInto(landing, (from) => !cycle.has(from)).length > 0) this.copyForOutsiders([landing], cycle);
      if (!forEachCall) continue;
      for (const jump of jumpsInto(landing, () => true).slice(1)) {
        redirect(jump, this.graph.clone(landing));
        cycle.add(jump.to);
      }
    }
  }

  private cheapestCopy(cycle: Set<Node>, entries: readonly Node[]): { header: Node; nodes: Node[] } | undefined {
    if (entries.length === 1) return { header: entries[0], nodes: [] };
    let best: { header: Node; nodes: Node[] } | undefined;
    let limit = MAX_COPY;
    for (const header of entries.slice(0, MAX_HEADERS_TRIED)) {
      const nodes = new Set(entries.filter((entry) => entry !== header));
      let size = 0;
      for (const node of nodes) {
        size += codeSize(node.code, this.graph.instructions) + JUMP_SIZE * node.jumps.length + node.cases.length;
        if (node.catches !== undefined || nodes.size > this.copiesLeft) size = Number.POSITIVE_INFINITY;
        if (size > limit) break;
        for (const { to } of successorsOf(node)) if (to !== header && cycle.has(to)) nodes.add(to);
      }
      if (size > limit) continue;
      best = { header, nodes: [...nodes] };
      limit = size - 1;
    }
    this.copiesLeft -= best?.nodes.length ?? 0;
    return best;
  }

  private copyForOutsiders(nodes: readonly Node[], cycle: Set<Node>): Node[] {
    const twins = new Map(nodes.map((node) => [node, this.graph.clone(node)]));
    for (const [node, twin] of twins) {
      for (const jump of jumpsInto(node, (from) => !cycle.has(from))) redirect(jump, twin);
    }
    return [...twins.values()];
  }

  /** With `breaksAll`, it takes every jump that closes a cycle, so that no other cycle is left. */
  private dispatch(cycle: Set<Node>, entries: readonly Node[], breaksAll: boolean): void {
    const { graph } = this;
    const dispatcher = graph.addNode(entries[0].rank - 1);
    const within = (node: Node): Node[] =>
      node === dispatcher ? [...entries] : successorsOf(node).flatMap(({ to }) => (cycle.has(to) ? [to] : []));
    const tree = new DominatorTree(dispatcher, graph.nodes.length, within);
    const closing = backJumps(cycle, entries[0]);
    const improper = closing.filter(({ from, to }) => !tree.dominates(to, from));
    if (entries.length === 1 && improper.length === 0) return;
    const inside = new Map<Node, Jump[]>(entries.map((entry) => [entry, []]));
    for (const jump of breaksAll ? closing : improper)
      if (breaksAll || inside.has(jump.to)) append(inside, jump.to, jump);
    const targets = [...inside.keys()];
    for (const [index, target] of targets.entries()) {
      this.route(
        jumpsInto(target, (from) => !cycle.has(from)),
        index,
        dispatcher,
      );
      this.route(inside.get(target) ?? [], index, dispatcher);
    }
    dispatcher.code = [step(GET, this.selectorVariable())];
    dispatcher.ending = targets.length === 2 ? "branch" : "table";
    dispatcher.jumps = (targets.length === 2 ? targets.toReversed() : targets).map((to) => connect(dispatcher, to));
    dispatcher.cases = targets.map((_, index) => index);
  }

  /** Sends jumps to the dispatcher, with the selector set to this index. */
  private route(jumps: readonly Jump[], index: number, dispatcher: Node): void {
    if (jumps.length === 0) return;
    const [source, target] = [step(NUMBER, index), this.selectorVariable()];
    const [{ from }] = jumps;
    if (jumps.length === 1 && from.ending === "branch" && !from.moves.some((move) => move.target === target)) {
      from.moves = from.moves.concat({ source, target, owner: jumps[0] });
      redirect(jumps[0], dispatcher);
      return;
    }
    const setter = this.graph.addNode(from.rank + 1);
    setter.code = [source, step(SET, target)];
    endWithJump(setter, dispatcher);
    for (const jump of jumps) redirect(jump, setter);
  }

  /** One serves all dispatchers, since each reads it right after it is set. It shares no local. */
  private selectorVariable(): Variable {
    if (this.selector === undefined) {
      this.selector = this.graph.addVariable("i32");
      this.ranges.add(this.selector, 0, 2 ** 30 - 1);
    }
    return this.selector;
  }
}

/** The jumps that lead back to a node on the path, in a depth-first search. */
function backJumps(cycle: ReadonlySet<Node>, start: Node): Jump[] {
  const isOnPath = new Map<Node, boolean>();
  const path: { node: Node; jumps: Jump[] }[] = [];
  const found: Jump[] = [];
  const enter = (node: Node): void => {
    isOnPath.set(node, true);
    path.push({ node, jumps: successorsOf(node).toReversed() });
  };
  enter(start);
  for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
    const jump = top.jumps.pop();
    if (jump === undefined) {
      isOnPath.set(top.node, false);
      path.pop();
    } else if (isOnPath.get(jump.to)) found.push(jump);
    else if (cycle.has(jump.to) && !isOnPath.has(jump.to)) enter(jump.to);
  }
  return found;
}
