import { InvariantError } from "../errors.js";
import type { FunctionHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import { refType, type ValueType } from "../module/types.js";
import type { Immediate } from "../operators/immediates.js";
import { signatureOf } from "../operators/signature.js";
import type { Operator } from "../operators/table.js";
import type { Analysis } from "../plugin/analysis.js";
import { Cursor } from "./cursor.js";
import type { Func } from "./function.js";
import {
  BlockNode,
  detach,
  EdgeNode,
  EMPTY,
  InstructionNode,
  insertInList,
  type List,
  linkArgs,
  linkEdge,
  linkUse,
  moveRest,
  moveUses,
  reattach,
  removeFromList,
  UseNode,
  type UserNode,
  unlinkArgs,
  unlinkEdge,
  unlinkUse,
  ValueNode,
} from "./links.js";
import type { Edge, Successor, Value } from "./nodes.js";
import { reversePostorder } from "./order.js";

/** An empty function for this handle: an entry block with the parameters, and no instruction. */
export function createFunction(module: Module, handle: FunctionHandle): Func {
  return new EditableFunction(module, handle);
}

/** Implements `Func`. While an attempt is open, each edit records how to undo itself. */
export class EditableFunction implements Func {
  readonly kind = "ir";
  readonly entry: BlockNode;
  entryCount: number | undefined;
  blockIdBound = 0;
  instructionIdBound = 0;
  valueIdBound = 0;
  revision = 0;
  shapeRevision = 0;
  /** Never goes back, so that a revision that was undone is never seen again. */
  private clock = 0;
  private undo: (() => void)[] | undefined;
  private readonly layout: List<BlockNode> = { first: undefined, last: undefined };
  private readonly analyses = new Map<Analysis<unknown>, { revision: number; result: unknown }>();

  constructor(
    readonly module: Module,
    readonly handle: FunctionHandle,
  ) {
    this.entry = this.addBlock();
    for (const type of handle.type.params) this.addParam(this.entry, type);
  }

  blocks(): BlockNode[] {
    const blocks: BlockNode[] = [];
    for (let block = this.layout.first; block !== undefined; block = block.next) blocks.push(block);
    return blocks;
  }

  get<Result>(analysis: Analysis<Result>): Result {
    const revision = analysis.dependsOn === "shape" ? this.shapeRevision : this.revision;
    const cached = this.analyses.get(analysis);
    if (cached?.revision === revision) return cached.result as Result;
    const result = analysis.compute(this);
    this.analyses.set(analysis, { revision, result });
    return result;
  }

  attempt(edit: () => boolean): boolean {
    const { blockIdBound, instructionIdBound, valueIdBound, revision, shapeRevision, undo: outer } = this;
    const analyses = [...this.analyses];
    const undo = outer ?? [];
    const mark = undo.length;
    this.undo = undo;
    let keep = false;
    try {
      keep = edit();
    } finally {
      if (!keep) {
        this.undo = undefined;
        while (undo.length > mark) undo.pop()?.();
        Object.assign(this, { blockIdBound, instructionIdBound, valueIdBound, revision, shapeRevision });
        for (const [analysis, cached] of analyses) this.analyses.set(analysis, cached);
      }
      this.undo = outer;
    }
    return keep;
  }

  before(instruction: InstructionNode): Cursor {
    return new Cursor(this, instruction);
  }

  atEnd(block: BlockNode): Cursor {
    return new Cursor(this, block);
  }

  /** Makes an instruction before another or at the end of a block. */
  insert(
    at: InstructionNode | BlockNode,
    op: Operator,
    args: readonly ValueNode[],
    imm: Immediate,
    successors: readonly Successor[],
    offset: number | undefined,
  ): InstructionNode {
    if (imm.kind !== op.immediate) {
      throw new InvariantError(`${op.name} takes an immediate of kind "${op.immediate}", not "${imm.kind}"`);
    }
    if (at.isRemoved) throw new InvariantError(`cannot insert ${op.name} at a removed ${at.kind}`);
    const block = at instanceof BlockNode ? at : at.block;
    const instruction = new InstructionNode(this.instructionIdBound++, op, imm, block, offset);
    linkArgs(instruction, args);
    insertInList(block, instruction, at instanceof BlockNode ? undefined : at);
    this.undo?.push(detach.bind(undefined, instruction));
    const types = resultTypes(instruction);
    if (successors.length === 0) instruction.results = this.makeValues(instruction, types);
    else instruction.edges = successors.map((successor, index) => this.makeEdge(instruction, index, successor, types));
    this.touch(instruction.isTerminator);
    return instruction;
  }

  /** A value that is defined nowhere, to stand in until its real definition is known. */
  placeholder(block: BlockNode, type: ValueType): ValueNode {
    return new ValueNode(this.valueIdBound++, type, block, -1);
  }

  remove(instruction: InstructionNode): void {
    if (instruction.isRemoved) return;
    const { next } = instruction;
    detach(instruction);
    this.undo?.push(() => reattach(instruction, next));
    this.touch(instruction.isTerminator);
  }

  move(instruction: InstructionNode, to: InstructionNode | BlockNode): void {
    if (instruction === to) return;
    if (instruction.isRemoved || to.isRemoved) throw new InvariantError("cannot move to or from removed code");
    const from = instruction.next ?? instruction.block;
    removeFromList(instruction.block, instruction);
    instruction.block = to instanceof BlockNode ? to : to.block;
    insertInList(instruction.block, instruction, to instanceof BlockNode ? undefined : to);
    this.undo?.push(() => this.move(instruction, from));
    this.touch(instruction.isTerminator);
  }

  setArg(user: UserNode, index: number, value: ValueNode): void {
    const old = requireLive(user).args[index];
    if (old === value) return;
    unlinkUse(user.slots[index], old);
    linkUse(user.slots[index], value);
    user.args[index] = value;
    this.undo?.push(this.setArg.bind(this, user, index, old));
    this.touch(false);
  }

  setArgs(user: UserNode, values: readonly ValueNode[]): void {
    const old = requireLive(user).args;
    unlinkArgs(user);
    linkArgs(user, values);
    this.undo?.push(() => this.setArgs(user, old));
    this.touch(false);
  }

  replaceAllUses(value: ValueNode, replacement: ValueNode): void {
    if (value === replacement) return;
    if (this.undo === undefined && value.firstUse !== undefined) {
      moveUses(value, replacement);
      this.touch(false);
    }
    while (value.firstUse !== undefined) this.setArg(value.firstUse.user, value.firstUse.index, replacement);
  }

  setImmediate(instruction: InstructionNode, imm: Immediate): void {
    this.setField(instruction, "imm", imm);
  }

  setWeights(instruction: InstructionNode, weights: readonly number[] | undefined): void {
    this.setField(instruction, "weights", weights);
  }

  setOffset(instruction: InstructionNode, offset: number | undefined): void {
    this.setField(instruction, "offset", offset);
  }

  markGuard(instruction: InstructionNode): void {
    this.setField(instruction, "isGuard", true);
  }

  addBlock(after?: BlockNode): BlockNode {
    if (after?.isRemoved) throw new InvariantError("cannot lay a block out after a removed one");
    const block = new BlockNode(this.blockIdBound++);
    insertInList(this.layout, block, after?.next);
    this.undo?.push(() => this.removeBlock(block));
    this.touch(true);
    return block;
  }

  moveBlock(block: BlockNode, after: BlockNode): void {
    const { previous } = block;
    if (block.isRemoved || after.isRemoved) throw new InvariantError("cannot move to or from a removed block");
    if (previous === undefined) throw new InvariantError("the entry block stays first");
    if (block === after || previous === after) return;
    removeFromList(this.layout, block);
    insertInList(this.layout, block, after.next);
    this.undo?.push(() => this.moveBlock(block, previous));
    this.touch(true);
  }

  removeBlock(block: BlockNode): void {
    if (block.isRemoved) return;
    if (block === this.entry) throw new InvariantError("the entry block cannot be removed");
    while (block.last !== undefined) this.remove(block.last);
    const { next } = block;
    removeFromList(this.layout, block);
    block.isRemoved = true;
    this.undo?.push(() => {
      insertInList(this.layout, block, next);
      block.isRemoved = false;
    });
    this.touch(true);
  }

  removeUnreachableBlocks(): boolean {
    const reached = new Uint8Array(this.blockIdBound);
    for (const block of this.get(reversePostorder)) reached[block.id] = 1;
    const unreachable = this.blocks().filter((block) => reached[block.id] === 0);
    for (const block of unreachable) this.removeBlock(block);
    return unreachable.length > 0;
  }

  splitBefore(instruction: InstructionNode): BlockNode {
    if (instruction.isRemoved) throw new InvariantError("cannot split a block at a removed instruction");
    const head = instruction.block;
    const tail = this.addBlock(head);
    moveRest(instruction, tail);
    this.undo?.push(() => moveRest(instruction, head));
    this.atEnd(head).br(tail);
    return tail;
  }

  redirect(edge: EdgeNode, target: BlockNode, args?: readonly ValueNode[]): void {
    const old = requireLive(edge).target;
    unlinkEdge(edge);
    linkEdge(edge, target);
    this.undo?.push(() => this.redirect(edge, old));
    if (args !== undefined) this.setArgs(edge, args);
    this.touch(true);
  }

  addParam(block: BlockNode, type: ValueType, argumentOn?: (edge: Edge) => Value): ValueNode {
    const param = new ValueNode(this.valueIdBound++, type, block, block.params.length);
    block.params.push(param);
    this.undo?.push(() => block.params.pop());
    if (argumentOn !== undefined) {
      for (const edge of block.incoming.slice()) this.addArg(edge, argumentOn(edge) as ValueNode);
    }
    this.touch(false);
    return param;
  }

  addArg(edge: EdgeNode, value: ValueNode): void {
    if (requireLive(edge).args === EMPTY) linkArgs(edge, [value]);
    else edge.slots.push(linkUse(new UseNode(edge, edge.args.push(value) - 1), value));
    this.undo?.push(() => unlinkUse(edge.slots.pop() as UseNode, edge.args.pop() as ValueNode));
    this.touch(false);
  }

  removeParams(block: BlockNode, shouldRemove: (param: Value) => boolean): void {
    const kept = block.params.filter((param) => !shouldRemove(param));
    if (kept.length === block.params.length) return;
    for (const edge of block.incoming) {
      this.setArgs(
        edge,
        kept.map((param) => edge.args[param.index]),
      );
    }
    this.setParams(block, kept);
  }

  private setParams(block: BlockNode, params: ValueNode[]): void {
    const old = block.params;
    block.params = params;
    for (const [index, param] of params.entries()) param.index = index;
    this.undo?.push(() => this.setParams(block, old));
    this.touch(false);
  }

  private setField<Key extends "imm" | "weights" | "offset" | "isGuard">(
    instruction: InstructionNode,
    key: Key,
    value: InstructionNode[Key],
  ): void {
    const old = instruction[key];
    instruction[key] = value;
    this.undo?.push(() => this.setField(instruction, key, old));
    this.touch(false);
  }

  private makeValues(definition: InstructionNode | EdgeNode, types: readonly ValueType[]): ValueNode[] {
    if (types.length === 0) return EMPTY;
    if (types.length === 1) return [new ValueNode(this.valueIdBound++, types[0], definition, 0)];
    return types.map((type, index) => new ValueNode(this.valueIdBound++, type, definition, index));
  }

  private makeEdge(source: InstructionNode, index: number, to: Successor, results: readonly ValueType[]): EdgeNode {
    const { target, args = EMPTY, tag } = "target" in to ? to : { target: to, args: EMPTY, tag: undefined };
    const isHandler = source.op.throws || (source.op.calls && index > 0);
    const edge = new EdgeNode(source, index, target as BlockNode, isHandler, tag);
    edge.outputs = this.makeValues(edge, isHandler ? [...(tag?.type.params ?? []), refType("exn", false)] : results);
    linkArgs(edge, (typeof args === "function" ? args(edge.outputs) : args) as readonly ValueNode[]);
    linkEdge(edge, edge.target);
    return edge;
  }

  private touch(changesShape: boolean): void {
    this.revision = ++this.clock;
    if (changesShape) this.shapeRevision = this.clock;
  }
}

/** Editing a removed user would corrupt the use lists that it has already left. */
function requireLive<Node extends UserNode>(user: Node): Node {
  const instruction = user instanceof EdgeNode ? user.instruction : (user as InstructionNode);
  if (instruction.isRemoved) throw new InvariantError(`cannot edit a removed ${instruction.op.name}`);
  return user;
}

function resultTypes({ op, imm, args }: InstructionNode): readonly ValueType[] {
  const signature = signatureOf(op, imm);
  if (signature !== undefined) return signature.results;
  if (op.name === "return") return EMPTY;
  if (op.name === "ref.is_null") return ["i32"];
  if (op.name === "select" && args.length > 0) return [args[0].type];
  throw new InvariantError(
    op.name === "select" ? "select needs operands" : `${op.name} needs an immediate of kind "${op.immediate}"`,
  );
}
