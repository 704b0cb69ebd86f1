// The mutable objects behind nodes.ts, and the links between them. `Func` alone uses these, and can undo each step.
import { InvariantError } from "../errors.js";
import type { TagHandle } from "../module/entities.js";
import type { ValueType } from "../module/types.js";
import type { Immediate } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";
import type { Block, Edge, Instruction, Use, Value } from "./nodes.js";

/** Shared by every empty list of results, edges or outputs, none of which grows. */
export const EMPTY: never[] = [];

export type UserNode = InstructionNode | EdgeNode;

export class UseNode implements Use {
  previous: UseNode | undefined;
  next: UseNode | undefined;

  constructor(
    readonly user: UserNode,
    readonly index: number,
  ) {}
}

export class ValueNode implements Value {
  useCount = 0;
  firstUse: UseNode | undefined;
  name: string | undefined;

  constructor(
    readonly id: number,
    readonly type: ValueType,
    readonly definition: InstructionNode | BlockNode | EdgeNode,
    public index: number,
  ) {}

  get instruction(): InstructionNode | undefined {
    return this.definition instanceof InstructionNode ? this.definition : undefined;
  }

  get block(): BlockNode {
    return this.definition instanceof BlockNode ? this.definition : this.definition.block;
  }

  uses(): UseNode[] {
    const uses: UseNode[] = [];
    for (let use = this.firstUse; use !== undefined; use = use.next) uses.push(use);
    return uses.reverse();
  }
}

export class InstructionNode implements Instruction {
  args: ValueNode[] = EMPTY;
  slots: UseNode[] = EMPTY;
  results: ValueNode[] = EMPTY;
  edges: EdgeNode[] = EMPTY;
  previous: InstructionNode | undefined;
  next: InstructionNode | undefined;
  weights: readonly number[] | undefined;
  isGuard = false;
  isRemoved = false;

  constructor(
    readonly id: number,
    readonly op: Operator,
    public imm: Immediate,
    public block: BlockNode,
    public offset: number | undefined,
  ) {}

  get kind(): "instruction" {
    return "instruction";
  }

  get isConstant(): boolean {
    return this.op.pure && this.args.length === 0;
  }

  get isTerminator(): boolean {
    return this.op.ends === "always" || this.edges.length > 0;
  }
}

export class EdgeNode implements Edge {
  args: ValueNode[] = EMPTY;
  slots: UseNode[] = EMPTY;
  outputs: ValueNode[] = EMPTY;
  /** Its position in `target.incoming`. */
  position = 0;

  constructor(
    readonly instruction: InstructionNode,
    readonly index: number,
    public target: BlockNode,
    readonly isHandler: boolean,
    readonly tag: TagHandle | undefined,
  ) {}

  get kind(): "edge" {
    return "edge";
  }

  get block(): BlockNode {
    return this.instruction.block;
  }
}

export class BlockNode implements Block {
  params: ValueNode[] = [];
  readonly incoming: EdgeNode[] = [];
  first: InstructionNode | undefined;
  last: InstructionNode | undefined;
  previous: BlockNode | undefined;
  next: BlockNode | undefined;
  isRemoved = false;
  name: string | undefined;

  constructor(readonly id: number) {}

  get kind(): "block" {
    return "block";
  }

  get terminator(): InstructionNode {
    if (this.last?.isTerminator) return this.last;
    throw new InvariantError(`block ${this.name ?? this.id} has no terminator`);
  }

  get outgoing(): EdgeNode[] {
    return this.last === undefined ? EMPTY : this.last.edges;
  }

  get offset(): number | undefined {
    let instruction = this.first;
    while (instruction !== undefined && instruction.offset === undefined) instruction = instruction.next;
    return instruction?.offset;
  }

  instructions(): InstructionNode[] {
    const list: InstructionNode[] = [];
    for (let instruction = this.first; instruction !== undefined; instruction = instruction.next)
      list.push(instruction);
    return list;
  }
}

export function linkUse(use: UseNode, value: ValueNode): UseNode {
  use.previous = undefined;
  use.next = value.firstUse;
  if (value.firstUse !== undefined) value.firstUse.previous = use;
  value.firstUse = use;
  value.useCount++;
  return use;
}

export function unlinkUse(use: UseNode, value: ValueNode): void {
  if (use.previous === undefined) value.firstUse = use.next;
  else use.previous.next = use.next;
  if (use.next !== undefined) use.next.previous = use.previous;
  value.useCount--;
}

export function moveUses(from: ValueNode, to: ValueNode): void {
  for (let use = from.firstUse; use !== undefined; ) {
    const { next } = use;
    use.user.args[use.index] = to;
    linkUse(use, to);
    use = next;
  }
  from.firstUse = undefined;
  from.useCount = 0;
}

/** Gives a user that has no linked operands these ones. */
export function linkArgs(user: UserNode, args: readonly ValueNode[]): void {
  if (args.length === 0) {
    user.args = user.slots = EMPTY;
    return;
  }
  const slots = new Array<UseNode>(args.length);
  for (let index = 0; index < args.length; index++) {
    if (!(args[index] instanceof ValueNode)) throw new InvariantError(`operand ${index} is not a value`);
    slots[index] = linkUse(new UseNode(user, index), args[index]);
  }
  user.args = args.slice();
  user.slots = slots;
}

/** Takes a user off its operands' use lists. It still names them. */
export function unlinkArgs(user: UserNode): void {
  for (let index = 0; index < user.args.length; index++) unlinkUse(user.slots[index], user.args[index]);
}

export function linkEdge(edge: EdgeNode, target: BlockNode): void {
  edge.target = target;
  edge.position = target.incoming.push(edge) - 1;
}

export function unlinkEdge(edge: EdgeNode): void {
  const { incoming } = edge.target;
  const last = incoming[incoming.length - 1];
  incoming[edge.position] = last;
  last.position = edge.position;
  incoming.pop();
}

interface Linked<T> {
  previous: T | undefined;
  next: T | undefined;
}

export interface List<T> {
  first: T | undefined;
  last: T | undefined;
}

/** Inserts before `next`, or at the end. */
export function insertInList<T extends Linked<T>>(list: List<T>, item: T, next: T | undefined): void {
  const previous = next === undefined ? list.last : next.previous;
  item.previous = previous;
  item.next = next;
  if (previous === undefined) list.first = item;
  else previous.next = item;
  if (next === undefined) list.last = item;
  else next.previous = item;
}

export function removeFromList<T extends Linked<T>>(list: List<T>, item: T): void {
  if (item.previous === undefined) list.first = item.next;
  else item.previous.next = item.next;
  if (item.next === undefined) list.last = item.previous;
  else item.next.previous = item.previous;
}

/** Moves an instruction and all that follow it to the end of another block. */
export function moveRest(first: InstructionNode, to: BlockNode): void {
  const { block: from, previous } = first;
  if (to.last === undefined) to.first = first;
  else to.last.next = first;
  first.previous = to.last;
  to.last = from.last;
  if (previous === undefined) from.first = undefined;
  else previous.next = undefined;
  from.last = previous;
  for (let each: InstructionNode | undefined = first; each !== undefined; each = each.next) each.block = to;
}

/** Takes an instruction out of its block, its operands' use lists and its targets' incoming edges. */
export function detach(instruction: InstructionNode): void {
  removeFromList(instruction.block, instruction);
  unlinkArgs(instruction);
  for (const edge of instruction.edges) {
    unlinkArgs(edge);
    unlinkEdge(edge);
  }
  instruction.isRemoved = true;
}

export function reattach(instruction: InstructionNode, next: InstructionNode | undefined): void {
  insertInList(instruction.block, instruction, next);
  linkArgs(instruction, instruction.args);
  for (const edge of instruction.edges) {
    linkArgs(edge, edge.args);
    linkEdge(edge, edge.target);
  }
  instruction.isRemoved = false;
}
