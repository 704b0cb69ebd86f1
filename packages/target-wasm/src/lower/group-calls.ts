// Finds the stretches of structured code in which all that throws has the same handlers. Each gets one `try_table` that
// names its handlers outright, or in the legacy encoding a `try … delegate` if the scopes around it would catch wrongly.
// Stretches never nest, so no exception can reach a handler that is not its own.
import type { ValueType } from "@reknit/ir-core";
import { type Jump, NONE, type Node } from "./graph.js";
import type { Scope, Slot, Structure } from "./structure.js";

/** Neighbours in one scope. It starts before a node's code or a scope, and ends after one. */
export interface Stretch {
  readonly handlers: readonly Jump[];
  readonly first: Node | Scope;
  last: Node | Scope;
  /** What is on the stack at its end. */
  results: readonly ValueType[];
}

/** What has been seen of an open scope. */
interface Frame {
  /** The stretches directly in it. */
  readonly stretches: Stretch[];
  /** Whether the last of them may still grow. */
  isGrowing: boolean;
  /** Whether it holds a stretch that is already settled, so that it cannot be part of one. */
  isMixed: boolean;
}

function haveSameLandings(a: readonly Jump[], b: readonly Jump[]): boolean {
  return a.length === b.length && a.every((jump, index) => jump.to === b[index].to);
}

/** What a node's code leaves. Code that never ends may claim to leave what the next node takes. */
function leftBy({ node, fallsTo }: Slot): readonly ValueType[] {
  if (node.ending === "branch" || node.ending === "table") return ["i32"];
  return (node.ending === "jump" ? node.jumps[0].to : fallsTo)?.takes ?? NONE;
}

export function groupCalls({ slots }: Structure): Stretch[] {
  const settled: Stretch[] = [];
  const frames: Frame[] = [];
  const open = (): number => frames.push({ stretches: [], isGrowing: false, isMixed: false });
  const add = (stretch: Stretch): void => {
    const frame = frames[frames.length - 1];
    const before = frame.isGrowing ? frame.stretches.at(-1) : undefined;
    if (before === undefined || !haveSameLandings(before.handlers, stretch.handlers)) frame.stretches.push(stretch);
    else Object.assign(before, { last: stretch.last, results: stretch.results });
    frame.isGrowing = true;
  };
  const close = (scope: Scope): void => {
    const { stretches, isMixed } = frames.pop() as Frame;
    if (stretches.length === 0 && !isMixed) return;
    const isUniform = !isMixed && stretches.every(({ handlers }) => haveSameLandings(handlers, stretches[0].handlers));
    const first = isUniform ? startAround(scope, stretches[0].handlers, slots) : undefined;
    if (first !== undefined) {
      add({ handlers: stretches[0].handlers, first, last: scope, results: scope.next?.takes ?? NONE });
      return;
    }
    for (const stretch of stretches) settled.push(stretch);
    Object.assign(frames[frames.length - 1], { isGrowing: false, isMixed: true });
  };
  open();
  for (const slot of slots) {
    const { node } = slot;
    slot.closes.forEach(close);
    if (slot.divides !== undefined) frames[frames.length - 1].isGrowing = false;
    slot.opens.forEach(open);
    if (node.throws) add({ handlers: node.handlers, first: node, last: node, results: leftBy(slot) });
    if (slot.branch !== undefined) open();
  }
  return settled.concat(frames[0].stretches);
}

/** Where a stretch that holds the whole scope would start, if there can be one. */
function startAround(scope: Scope, handlers: readonly Jump[], slots: readonly Slot[]): Node | Scope | undefined {
  const after = slots[scope.middle ?? scope.end];
  if (after.label === scope && after.node.catches !== undefined) return undefined;
  if (scope.kind !== "if") return scope;
  // The condition cannot enter a scope on the stack, so its code comes along.
  const { node } = slots[scope.start];
  return node.takes.length === 0 && (!node.throws || haveSameLandings(node.handlers, handlers)) ? node : undefined;
}
