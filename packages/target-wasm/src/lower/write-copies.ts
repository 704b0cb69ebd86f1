// Turns placed copies into code, with a node of their own for those that only one way out of a branch may make.
import type { Leaders } from "./coalesce.js";
import type { Uses } from "./count-uses.js";
import { endWithJump, type Graph, type Jump, type Move, type Node, redirect, type Variable } from "./graph.js";
import type { LiveRanges } from "./live-ranges.js";
import { GET, RUN, SET, type Step, step, TEE } from "./steps.js";

export interface Placement {
  /** Before the first step that can reach the node's handlers. */
  readonly beforeSites: Map<Node, Move[]>;
  /** Variables to tee just before the step with this index. */
  readonly tees: Map<Node, { readonly index: number; readonly target: Variable }[]>;
  readonly beforeEndings: Map<Node, Move[]>;
  /** Those whose target is taken until the node ends. */
  readonly onJumps: Map<Jump, Move[]>;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}

export function sourceOf(value: Variable, { constants }: Uses, leaders: Leaders): Step {
  const constant = constants[value];
  return constant === undefined ? step(GET, leaders[value]) : step(RUN, constant.id);
}

/** Reads every source before it sets any target, so that it needs no order and no temporary. */
export function parallelCopy(moves: readonly Move[]): Step[] {
  const code: Step[] = [];
  for (let index = 0; index < moves.length; index++) code.push(moves[index].source);
  for (let index = moves.length - 1; index >= 0; index--) code.push(step(SET, moves[index].target));
  return code;
}

function oneByOne(moves: readonly Move[]): Step[] {
  const code: Step[] = [];
  for (const move of moves) code.push(move.source, step(SET, move.target));
  return code;
}

function withInserts(code: readonly Step[], inserts: ReadonlyMap<number, readonly Step[]>): Step[] {
  const result: Step[] = [];
  for (let index = 0; index <= code.length; index++) {
    if (inserts.has(index)) for (const inserted of inserts.get(index) as Step[]) result.push(inserted);
    if (index < code.length) result.push(code[index]);
  }
  return result;
}

export function writeCopies(graph: Graph, placement: Placement, live: LiveRanges, uses: Uses, leaders: Leaders): void {
  const { beforeSites, tees, beforeEndings, onJumps } = placement;
  const landingMoves = copyThroughTemporaries(graph, placement, live, uses, leaders);
  for (const node of new Set([...beforeSites.keys(), ...tees.keys()])) {
    const inserts = new Map<number, Step[]>();
    for (const { index, target } of tees.get(node) ?? []) append(inserts, index, step(TEE, target));
    for (const copy of oneByOne(beforeSites.get(node) ?? [])) append(inserts, live.positions.firstSite(node), copy);
    node.code = withInserts(node.code, inserts);
  }
  for (const [landing, moves] of landingMoves) landing.code = oneByOne(moves).concat(landing.code);
  for (const [node, moves] of beforeEndings) {
    if (node.ending === "branch" || node.ending === "table") node.moves = moves;
    else node.code = node.code.concat(oneByOne(moves));
  }
  const shared = new Map<string, Node>();
  for (const [jump, moves] of onJumps) {
    const { from, to } = jump;
    if (from.ending === "jump") {
      from.code = from.code.concat(parallelCopy(moves));
    } else if (
      from.ending === "branch" &&
      isHarmless(moves, from.jumps[jump === from.jumps[0] ? 1 : 0], placement, live)
    ) {
      from.moves = from.moves.concat(moves);
    } else {
      // A node shared by a loop's entry and its latch would be a second way into the loop.
      const isBack = live.positions.start(from) >= live.positions.start(to);
      const code = parallelCopy(moves);
      const key = `${to.id} ${isBack} ${code}`;
      let node = shared.get(key);
      if (node === undefined) {
        node = graph.addNode(from.ending === "table" ? to.rank - 1 : from.rank + 1);
        node.code = code;
        endWithJump(node, to);
        shared.set(key, node);
      }
      redirect(jump, node);
    }
  }
}

/** Whether the other way out of a branch can do without all that these moves overwrite. */
function isHarmless(moves: readonly Move[], other: Jump, { onJumps }: Placement, live: LiveRanges): boolean {
  // Its own moves may have taken it to a new node by now, which has no positions.
  if (onJumps.has(other)) return false;
  const start = live.positions.start(other.to);
  return moves.every(({ target }) => !live.ranges.overlapsRange(target, start, start + 1));
}

/**
 * A handler's jump can have no code. Where a landing's parameter is taken during a call, every call sets a new variable
 * instead. Returns the moves with which each landing must then begin.
 */
function copyThroughTemporaries(
  graph: Graph,
  placement: Placement,
  { positions, ranges }: LiveRanges,
  uses: Uses,
  leaders: Leaders,
): Map<Node, Move[]> {
  const landingMoves = new Map<Node, Move[]>();
  for (const [failed, moves] of placement.onJumps) {
    const landing = failed.to;
    if (landing.catches === undefined) continue;
    placement.onJumps.delete(failed);
    for (const { target } of moves) {
      if (landingMoves.get(landing)?.some((move) => move.target === target)) continue;
      const index = landing.params.findIndex((param) => leaders[param] === target);
      const temporary = graph.addVariable(graph.types[target]);
      append(landingMoves, landing, { source: step(GET, temporary), target, owner: undefined });
      ranges.add(temporary, positions.start(landing), positions.start(landing) + 1);
      for (const jump of landing.incoming) {
        const source = sourceOf(jump.args[index], uses, leaders);
        append(placement.beforeSites, jump.from, { source, target: temporary, owner: jump });
        ranges.add(temporary, positions.at(jump.from, positions.firstSite(jump.from)), positions.neededUntil(jump));
      }
    }
  }
  return landingMoves;
}
