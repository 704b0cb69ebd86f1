// Puts scopes around the ordered nodes. A scope that is jumped out of has a fixed end, and starts as late as nesting
// allows. A loop, an `else` arm and a legacy `catch` have a fixed start, and end as early as nesting allows.
import { type Graph, identity, type Node, successorsOf } from "./graph.js";
import { firstEmptyStack } from "./stack-depth.js";

export interface Scope {
  readonly kind: "block" | "loop" | "if" | "try";
  /** The position of the node that it opens in: at the ending for an `if`, and otherwise once the stack is empty. */
  readonly start: number;
  /** The position before which it ends. Until then, the least that this can be. */
  end: number;
  /** The position before which its `else` or its `catch` stands. */
  readonly middle: number | undefined;
  /** The node that control reaches from its end. What that one takes is the scope's result. */
  next: Node | undefined;
  /** How many scopes are open inside it, itself included. Known once it is written. */
  depth: number;
}

/** The scopes at one node. */
export interface Slot {
  readonly node: Node;
  /** Those that end before it, innermost first. */
  readonly closes: Scope[];
  /** The one whose `else` or `catch` then follows. */
  divides: Scope | undefined;
  /** Those that open in it, innermost first, without the `if`. */
  readonly opens: Scope[];
  /** The `if` that its branch becomes, whose first arm is the next node. */
  branch: Scope | undefined;
  /** Where jumps from before and from after must branch to. */
  label: Scope | undefined;
  loop: Scope | undefined;
  /** The node that control reaches if this one ends with no branch. */
  fallsTo: Node | undefined;
}

export interface Structure {
  readonly slots: readonly Slot[];
  /** By node id. */
  readonly positions: Int32Array;
}

export function structure(graph: Graph, order: readonly Node[]): Structure {
  return new Structurer(graph, order).run();
}

class Structurer {
  private readonly slots: Slot[] = [];
  private readonly positions: Int32Array;
  /** By position: the first that jumps there, the first that needs a label to, and the last that needs it open. */
  private readonly firstEntries: Int32Array;
  private readonly firstBranches: Int32Array;
  private readonly lastReturns: Int32Array;
  /** By position: where an arm that starts there should end, or 0 if an arm would save no branch. */
  private readonly armEnds: Int32Array;
  /** The outermost finished scopes, in order. */
  private readonly finished: Scope[] = [];
  private readonly unfinished: Scope[] = [];

  constructor(
    private readonly graph: Graph,
    order: readonly Node[],
  ) {
    const count = order.length;
    this.positions = new Int32Array(graph.nodes.length);
    for (let position = 0; position < count; position++) {
      const node = order[position];
      const none = undefined;
      this.positions[node.id] = position;
      this.slots.push({
        node,
        closes: [],
        divides: none,
        opens: [],
        branch: none,
        label: none,
        loop: none,
        fallsTo: none,
      });
    }
    this.firstEntries = new Int32Array(count).fill(count);
    this.firstBranches = this.firstEntries.slice();
    this.lastReturns = new Int32Array(count).fill(-1);
    this.armEnds = new Int32Array(count);
  }

  run(): Structure {
    const { slots, unfinished, positions } = this;
    for (let position = slots.length - 1; position >= 0; position--) this.noteJumps(position);
    this.planArms();
    for (let position = 0; position < slots.length; position++) {
      while (unfinished.length > 0 && unfinished[unfinished.length - 1].end <= position) {
        const ending = unfinished.pop() as Scope;
        if (ending.kind === "loop") this.leaveByIf(ending, position);
        this.finish(ending, position);
      }
      if (position === slots.length - 1) break;
      if (this.firstBranches[position] < position && slots[position].label === undefined) this.addLabel(position);
      if (this.lastReturns[position] >= 0 && slots[position].node.catches === undefined) {
        slots[position].loop = scope("loop", position, this.lastReturns[position] + 1);
        unfinished.push(slots[position].loop as Scope);
      }
    }
    this.followEnds();
    return { slots, positions };
  }

  private noteJumps(position: number): void {
    const { node } = this.slots[position];
    const { lastReturns, positions } = this;
    const mayFall = node.ending === "jump" || (node.ending === "branch" && node.jumps[0].to !== node.jumps[1].to);
    const jumps = successorsOf(node);
    for (let index = 0; index < jumps.length; index++) {
      const { to } = jumps[index];
      const target = positions[to.id];
      if (target <= position) {
        lastReturns[target] = Math.max(lastReturns[target], position);
      } else {
        this.firstEntries[target] = position;
        if (target > position + 1 || !mayFall || to.catches !== undefined) this.firstBranches[target] = position;
      }
    }
    if (node.rethrows !== undefined) {
      const landing = positions[node.rethrows.id];
      lastReturns[landing] = Math.max(lastReturns[landing], position);
    }
  }

  /** An arm holds all that its first node dominates. It pays if the node before it jumps to what comes after. */
  private planArms(): void {
    const { slots, firstEntries, armEnds } = this;
    const last = slots.length - 1;
    const ends = [last];
    const follows = identity(slots.length);
    for (let position = last - 1; position > 0; position--) {
      while (ends.length > 1 && firstEntries[ends[ends.length - 1]] >= position) ends.pop();
      const end = ends[ends.length - 1];
      ends.push(position);
      const before = slots[position - 1].node;
      const isArm = slots[position].node.catches === undefined ? this.mayBeElse(position) : this.graph.isLegacy;
      if (!isArm || before.ending === "table" || !jumpsTo(before, slots[follows[end]].node)) continue;
      armEnds[position] = end;
      follows[position] = follows[end];
    }
  }

  private mayBeElse(position: number): boolean {
    const from = this.firstEntries[position];
    const isForward = (jump: { from: Node }): boolean => this.positions[jump.from.id] < position;
    return this.mayBeIf(from, position) && this.slots[position].node.incoming.filter(isForward).length === 1;
  }

  private mayBeIf(from: number, position: number): boolean {
    const { ending, jumps } = this.slots[from].node;
    if (ending !== "branch" || from + 1 === position) return false;
    const first = this.positions[jumps[0].to.id];
    const second = this.positions[jumps[1].to.id];
    return Math.min(first, second) === from + 1 && Math.max(first, second) === position;
  }

  /** A test that leaves a loop can be an `if` around the rest of the body, which saves a block around the loop. */
  private leaveByIf(loop: Scope, position: number): void {
    const slot = this.slots[position];
    const from = this.firstBranches[position];
    if (slot.label !== undefined || slot.node === this.graph.exit || from < loop.start || from >= position) return;
    if (this.armEnds[position] > 0 || !this.mayBeIf(from, position) || this.isEnclosed(from)) return;
    slot.label = scope("if", from, position);
    this.finish(slot.label, position);
  }

  private addLabel(position: number): void {
    const slot = this.slots[position];
    const from = this.firstBranches[position];
    const isLanding = slot.node.catches !== undefined;
    const inner = this.finished.at(-1);
    if (!isLanding && inner?.end === position && inner.kind !== "loop" && inner.start <= from) {
      slot.label = inner;
      return;
    }
    const isIf = this.mayBeIf(from, position) && !this.isEnclosed(from);
    const start = isIf ? from : this.enclose(from);
    if (isLanding ? this.graph.isLegacy : isIf && this.armEnds[position] > 0) {
      const end = Math.max(this.armEnds[position], this.lastReturns[position] + 1, position + 1);
      slot.label = slot.divides = scope(isLanding ? "try" : "if", start, end, position);
      this.unfinished.push(slot.divides);
    } else {
      slot.label = scope(isIf ? "if" : "block", start, position);
      this.finish(slot.label, position);
    }
  }

  /** Takes in the scopes after this node, and says whether one holds the node itself. */
  private isEnclosed(position: number): boolean {
    const { finished } = this;
    while (finished.length > 0 && finished[finished.length - 1].start > position) finished.pop();
    return finished.length > 0 && finished[finished.length - 1].end > position;
  }

  /** Where a scope that holds this node and all after it can start. */
  private enclose(position: number): number {
    for (let start = position; ; start--) {
      if (this.isEnclosed(start)) start = (this.finished.pop() as Scope).start;
      if (firstEmptyStack(this.slots[start].node, this.graph) >= 0) return start;
    }
  }

  private finish(done: Scope, position: number): void {
    const { finished, slots } = this;
    while (finished.length > 0 && finished[finished.length - 1].start >= done.start) finished.pop();
    finished.push(done);
    done.end = position;
    slots[position].closes.push(done);
    if (done.kind === "if") slots[done.start].branch = done;
    else slots[done.start].opens.push(done);
  }

  private followEnds(): void {
    const { slots } = this;
    for (let position = slots.length - 1; position > 0; position--) {
      const { node, divides, closes } = slots[position];
      const next = divides === undefined ? node : divides.next;
      for (let index = 0; index < closes.length; index++) closes[index].next = next;
      slots[position - 1].fallsTo = next;
    }
  }
}

function jumpsTo(from: Node, to: Node): boolean {
  return from.jumps.some((jump) => jump.to === to);
}

function scope(kind: Scope["kind"], start: number, end: number, middle?: number): Scope {
  return { kind, start, end, middle, next: undefined, depth: 0 };
}
