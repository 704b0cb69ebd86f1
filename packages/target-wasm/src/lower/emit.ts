// Writes the nodes in order, with their scopes and the cheapest form of each ending.
import { noImmediate, type Operator, operators } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";
import type { Locals } from "./assign-locals.js";
import { CodeWriter, opcodes } from "./code-writer.js";
import { biasOf, type Graph, type Jump, NONE, type Node } from "./graph.js";
import type { Stretch } from "./group-calls.js";
import { firstEmptyStack } from "./stack-depth.js";
import { operatorOf } from "./steps.js";
import type { Scope, Slot, Structure } from "./structure.js";
import { parallelCopy } from "./write-copies.js";

/** The kinds of `try_table` clause are `catch`, `catch_ref`, `catch_all` and `catch_all_ref`. */
const CATCH_REF = 1;
const CATCH_ALL = 2;

const isZero = operators["i32.eqz"];

export function emit(graph: Graph, structure: Structure, stretches: readonly Stretch[], locals: Locals): LoweredBody {
  return new Emitter(graph, structure, stretches, new CodeWriter(graph, locals)).run();
}

class Emitter {
  /** How many scopes are open. The function's own is number 0. */
  private depth = 0;
  /** In the legacy encoding, the landings whose `try` bodies are open. Undefined stands for the caller. */
  private readonly catchers: (Node | undefined)[] = [undefined];
  /** The legacy `try` scopes that lie in another, which only delegates. */
  private readonly delegated = new Set<Scope>();
  private stretchStarts: Map<Node | Scope, Stretch> | undefined;
  /** The stretch whose scope is open. */
  private stretch: Stretch | undefined;
  private position = 0;

  constructor(
    private readonly graph: Graph,
    private readonly structure: Structure,
    private readonly stretches: readonly Stretch[],
    private readonly writer: CodeWriter,
  ) {}

  run(): LoweredBody {
    if (this.stretches.length > 0)
      this.stretchStarts = new Map(this.stretches.map((stretch) => [stretch.first, stretch]));
    for (const slot of this.structure.slots) {
      for (let index = 0; index < slot.closes.length; index++) this.close(slot.closes[index]);
      if (slot.divides !== undefined) this.divide(slot.node);
      if (slot.node !== this.graph.exit) this.node(slot);
      this.position++;
    }
    this.writer.out.byte(opcodes.end);
    return this.writer.finish();
  }

  private slotOf(node: Node): Slot {
    return this.structure.slots[this.structure.positions[node.id]];
  }

  /** The label of a scope, or of the function. */
  private labelOf(scope: Scope | undefined): number {
    return this.depth - (scope === undefined ? 0 : scope.depth);
  }

  private labelFor(target: Node): number {
    const { label, loop } = this.slotOf(target);
    return this.labelOf(this.structure.positions[target.id] > this.position ? label : loop);
  }

  private open(scope: Scope): void {
    const results = scope.next?.takes ?? NONE;
    this.startStretch(scope);
    if (scope.kind === "try") {
      const landing = this.structure.slots[scope.middle as number].node;
      const { tag, outer } = landing.catches ?? {};
      if (tag !== undefined && outer !== this.catchers.at(-1)) {
        this.delegated.add(scope);
        this.writer.openScope(opcodes.try, results);
        this.depth++;
        this.catchers.push(outer);
      }
      this.catchers.push(landing);
    }
    this.writer.openScope(opcodes[scope.kind], results);
    scope.depth = ++this.depth;
  }

  private divide({ catches }: Node): void {
    const { writer } = this;
    if (catches === undefined) {
      writer.out.byte(opcodes.else);
      return;
    }
    this.catchers.pop();
    writer.out.byte(catches.tag === undefined ? opcodes.catchAll : opcodes.catch);
    if (catches.tag !== undefined) writer.tag(catches.tag);
  }

  private close(scope: Scope): void {
    const { writer } = this;
    if (scope.kind === "if" && scope.middle === undefined) {
      const skip = this.structure.slots[scope.start].node.jumps.find((jump) => jump.to === scope.next);
      if (skip?.carries !== undefined) {
        writer.out.byte(opcodes.else);
        writer.step(skip.carries);
      }
    }
    writer.out.byte(opcodes.end);
    this.depth--;
    if (scope.kind === "try" && this.delegated.has(scope)) this.delegate(this.catchers.pop());
    this.endStretch(scope);
  }

  private delegate(landing: Node | undefined): void {
    this.depth--;
    this.writer.indexed(opcodes.delegate, this.labelOf(landing && this.slotOf(landing).label));
  }

  private node(slot: Slot): void {
    const { node, opens } = slot;
    const start = opens.length === 0 ? 0 : firstEmptyStack(node, this.graph);
    this.writer.steps(node.code, 0, start);
    for (let index = opens.length - 1; index >= 0; index--) this.open(opens[index]);
    this.startStretch(node);
    if (node.ending === "branch") this.branchCode(slot, start);
    else {
      this.writer.steps(node.code, start);
      if (node.rethrows !== undefined)
        this.writer.indexed(opcodes.rethrow, this.labelOf(this.slotOf(node.rethrows).label));
      this.endStretch(node);
      if (node.ending === "jump") this.jump(node.jumps[0], slot);
      else if (node.ending === "table") this.table(node);
    }
    this.writer.ended(node.offset, node.rethrows !== undefined);
  }

  /** Sends the exceptions of the stretch that starts here to its own handlers, unless the open scopes already do. */
  private startStretch(first: Node | Scope): void {
    const stretch = this.stretchStarts?.get(first);
    if (stretch === undefined) return;
    const { writer, graph } = this;
    const { handlers, results } = stretch;
    if (graph.isLegacy ? handlers[0]?.to === this.catchers.at(-1) : handlers.length === 0) return;
    writer.openScope(graph.isLegacy ? opcodes.try : opcodes.tryTable, results);
    if (!graph.isLegacy) {
      writer.out.vector(handlers, ({ to }) => {
        const { tag, payload } = to.catches ?? { payload: NONE };
        writer.out.byte((tag === undefined ? CATCH_ALL : 0) | (to.takes.length > payload.length ? CATCH_REF : 0));
        if (tag !== undefined) writer.tag(tag);
        writer.out.u32(this.labelFor(to));
      });
    }
    this.depth++;
    this.stretch = stretch;
  }

  private endStretch(last: Node | Scope): void {
    if (this.stretch?.last !== last) return;
    if (this.graph.isLegacy) this.delegate(this.stretch.handlers[0]?.to);
    else {
      this.writer.out.byte(opcodes.end);
      this.depth--;
    }
    this.stretch = undefined;
  }

  private jump({ to, carries }: Jump, { fallsTo }: Slot): void {
    if (carries !== undefined) this.writer.step(carries);
    if (to === fallsTo) return;
    if (to === this.graph.exit) this.writer.out.byte(opcodes.return);
    else this.writer.indexed(opcodes.br, this.labelFor(to));
  }

  private table({ moves, cases, jumps }: Node): void {
    const { writer } = this;
    writer.steps(parallelCopy(moves));
    const labels = cases.map((index) => this.labelFor(jumps[index].to));
    while (labels.length > 1 && labels[labels.length - 2] === labels[labels.length - 1]) labels.pop();
    writer.indexed(opcodes.brTable, labels.length - 1);
    for (const label of labels) writer.out.u32(label);
  }

  private branchCode(slot: Slot, start: number): void {
    const { writer } = this;
    const { node, branch } = slot;
    const { code, jumps, conditionStart } = node;
    const last = code.length > start ? operatorOf(code[code.length - 1], this.graph.instructions) : undefined;
    const isInverted = this.testsZero(slot, last === isZero);
    const taken = jumps[isInverted ? 1 : 0];
    const other = jumps[isInverted ? 0 : 1];
    const carried = branch === undefined ? taken.carries : undefined;
    const opposite = isInverted && last !== undefined ? oppositeOf(last) : undefined;
    const end = opposite !== undefined || (isInverted && last === isZero) ? code.length - 1 : code.length;
    if (carried !== undefined) {
      writer.steps(code, start, conditionStart);
      writer.step(carried);
    }
    writer.steps(code, carried === undefined ? start : conditionStart, end);
    if (isInverted && last !== isZero) writer.operator(opposite ?? isZero, noImmediate);
    this.endStretch(node);
    if (node.moves.length > 0) writer.steps(parallelCopy(node.moves));
    const isLikely = biasOf(taken, other);
    if (isLikely !== undefined) writer.hint(isLikely);
    if (branch !== undefined) {
      this.open(branch);
      return;
    }
    writer.indexed(opcodes.brIf, this.labelFor(taken.to));
    if (carried !== undefined) writer.out.byte(opcodes.drop);
    this.jump(other, slot);
  }

  /** Whether the `if` or the `br_if` is for the branch's second jump. */
  private testsZero({ node, branch, fallsTo }: Slot, endsInZeroTest: boolean): boolean {
    const first = node.jumps[0];
    const second = node.jumps[1];
    if (branch !== undefined) return second.to === fallsTo;
    if (first.to === fallsTo || second.to === fallsTo) return second.to !== fallsTo;
    if (first.to === this.graph.exit || second.to === this.graph.exit) return first.to === this.graph.exit;
    return endsInZeroTest;
  }
}

/** The operator whose result is zero exactly when this one's is not. */
function oppositeOf(op: Operator): Operator | undefined {
  return op.name === "i32.xor" || op.name === "i32.sub" ? operators["i32.eq"] : op.negated;
}
