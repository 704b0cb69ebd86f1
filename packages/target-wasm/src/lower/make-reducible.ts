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

interface Case {
  readonly index: number;
  readonly jump: Jump;
}

class Reducer {
  /** By dispatcher, then by target. */
  private readonly casesOf = new Map<Node, Map<Node, Case>>();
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
    const isOutside = (from: Node): boolean => !cycle.has(from);
    // A dispatcher that leads straight here takes this cycle on too. A new one would need a case there for each entry.
    const outer = entries.flatMap((entry) => jumpsInto(entry, (from) => this.casesOf.has(from)))[0]?.from;
    const dispatcher = outer ?? graph.addNode(entries[0].rank - 1);
    const within = (node: Node): Node[] =>
      node === dispatcher ? [...entries] : successorsOf(node).flatMap(({ to }) => (cycle.has(to) ? [to] : []));
    const tree = new DominatorTree(dispatcher, graph.nodes.length, within);
    const closing = backJumps(cycle, entries[0]);
    const improper = closing.filter(({ from, to }) => !tree.dominates(to, from));
    if (entries.length === 1 && improper.length === 0) return;
    const inside = new Map<Node, Jump[]>(entries.map((entry) => [entry, []]));
    // A cycle behind a dispatcher is dense, and by its entries alone would take a round for each layer.
    // But no jump may lead into a legacy `catch`.
    const takesAny = outer !== undefined && !(graph.isLegacy && graph.hasHandlers);
    for (const jump of breaksAll ? closing : improper) {
      if (breaksAll || inside.has(jump.to) || (takesAny && !jump.to.catches)) append(inside, jump.to, jump);
    }
    for (const [target, jumps] of inside) {
      if (outer === undefined) this.route(jumpsInto(target, isOutside), dispatcher);
      this.route(jumps, dispatcher);
    }
    const cases = [...(this.casesOf.get(dispatcher)?.values() ?? [])].map(({ jump }) => jump);
    dispatcher.code = [step(GET, this.selectorVariable())];
    dispatcher.ending = cases.length === 2 ? "branch" : "table";
    dispatcher.jumps = cases.length === 2 ? cases.toReversed() : cases;
    dispatcher.cases = cases.map((_, index) => index);
  }

  /** The selector's value for a target, which gets a case if it has none yet. */
  private indexOf(target: Node, dispatcher: Node): number {
    const cases = this.casesOf.get(dispatcher) ?? new Map<Node, Case>();
    this.casesOf.set(dispatcher, cases);
    const found = cases.get(target) ?? { index: cases.size, jump: connect(dispatcher, target) };
    cases.set(target, found);
    return found.index;
  }

  /** Sends jumps that have the same target through the dispatcher. */
  private route(jumps: readonly Jump[], dispatcher: Node): void {
    if (jumps.length === 0) return;
    const [{ from, to }] = jumps;
    const [source, target] = [step(NUMBER, this.indexOf(to, dispatcher)), this.selectorVariable()];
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
