import { InvariantError } from "../errors.js";
import { Cursor } from "../graph/cursor.js";
import { createFunction, type EditableFunction } from "../graph/editable-function.js";
import type { Func } from "../graph/function.js";
import type { BlockNode } from "../graph/links.js";
import type { Block, Instruction, Successor, Value } from "../graph/nodes.js";
import { displayName, type FunctionHandle, type TagHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import type { SourcePosition } from "../module/origins.js";
import { type RefType, refType, type ValueType } from "../module/types.js";
import { type Callee, noImmediate } from "../operators/immediates.js";
import { signatureOf } from "../operators/signature.js";
import { callOperator, operators } from "../operators/table.js";
import { resolveVariables } from "./resolve.js";
import { type BlockUse, type Variable, VariableState } from "./variables.js";

/** Where caught exceptions land. Any number of calls and throws may share one. */
export interface Handler {
  readonly block: Block;
  /** Absent for a handler that catches everything. */
  readonly tag: TagHandle | undefined;
  readonly payload: readonly Value[];
  /** The exception itself, for `rethrow`. */
  readonly exception: Value;
}

/**
 * Builds code from mutable variables and blocks in any order, and works out the block parameters in `finish`. It
 * serves front ends through `buildFunction`, and passes that add code to a function.
 */
export class Builder extends Cursor {
  #variables: VariableState[] = [];
  /** The blocks that have used a variable, the latest of them, and whether that one had done so before. */
  readonly #visited = new Set<Block>();
  #visiting: Block | undefined;
  #isRevisit = false;

  constructor(fn: Func, block: Block = fn.entry) {
    super(fn, block);
  }

  /** The function's parameters. */
  get params(): readonly Value[] {
    return this.fn.entry.params;
  }

  /** Whether the current block still lacks its terminator. */
  get isOpen(): boolean {
    return !this.block.last?.isTerminator;
  }

  /** Says where in the source the code that follows comes from, for the source map and for remarks. */
  setSource(position: SourcePosition): void {
    this.offset = this.fn.module.origins.at(position);
  }

  addBlock(name?: string): Block {
    const block = this.fn.addBlock();
    block.name = name;
    return block;
  }

  /** Continues at the end of a block. An empty one is laid out after the current one. */
  switchTo(block: Block): void {
    if (block.first === undefined && block !== this.fn.entry && !this.block.isRemoved) {
      this.fn.moveBlock(block, this.block);
    }
    this.position = block;
  }

  variable(type: ValueType, name?: string): Variable {
    const variable = new VariableState(type, name);
    this.#variables.push(variable);
    return variable;
  }

  /**
   * What the current block last gave the variable, or else its value on entry to the block. That may be a placeholder,
   * which `finish` replaces wherever it is an operand: do not keep it past then.
   */
  get(variable: Variable): Value {
    const access = this.#accessTo(variable);
    if (access.written !== undefined) return access.written;
    access.read ??= (this.fn as EditableFunction).placeholder(access.block as BlockNode, variable.type);
    return access.read;
  }

  set(variable: Variable, value: Value): void {
    this.#accessTo(variable).written = value;
    value.name ??= variable.name;
  }

  /** Makes a block for exceptions with this tag, or for all. Switch to it to write the handler's code. */
  addHandler(tag?: TagHandle, exceptionType: RefType = refType("exn")): Handler {
    const block = this.addBlock();
    const payload = (tag?.type.params ?? []).map((type) => this.fn.addParam(block, type));
    return { block, tag, payload, exception: this.fn.addParam(block, exceptionType) };
  }

  /**
   * Calls a function, and returns the results. A table's index or a function reference is the last argument. With
   * handlers, innermost first, the call ends the block and the builder goes on in a new one.
   */
  call(callee: Callee, args: readonly Value[], handlers: readonly Handler[] = []): readonly Value[] {
    const op = callOperator(callee);
    if (handlers.length === 0) return this.emit(op, args, callee).results;
    const next = this.addBlock();
    const results = (signatureOf(op, callee)?.results ?? []).map((type) => this.fn.addParam(next, type));
    this.emit(op, args, callee, [{ target: next, args: (outputs) => outputs }, ...handlers.map(toSuccessor)]);
    this.switchTo(next);
    return results;
  }

  throw(tag: TagHandle, payload: readonly Value[], handlers: readonly Handler[] = []): Instruction {
    return this.emit(operators.throw, payload, tag, handlers.map(toSuccessor));
  }

  rethrow(exception: Value, handlers: readonly Handler[] = []): Instruction {
    return this.emit(operators.throw_ref, [exception], noImmediate, handlers.map(toSuccessor));
  }

  /** Drops the blocks that nothing reaches, and turns the variables into SSA. They cannot be used afterwards. */
  finish(): void {
    this.fn.removeUnreachableBlocks();
    const open = this.fn.blocks().find((block) => !block.last?.isTerminator);
    if (open !== undefined) {
      throw new InvariantError(`block ${open.name ?? open.id} of ${displayName(this.fn.handle)} has no terminator`);
    }
    resolveVariables(this.fn, this.#variables);
    this.#variables = [];
  }

  #accessTo(variable: Variable): BlockUse {
    const { block } = this;
    if (block !== this.#visiting) {
      this.#visiting = block;
      this.#isRevisit = this.#visited.size === this.#visited.add(block).size;
    }
    return (variable as VariableState).accessIn(block, this.#isRevisit);
  }
}

function toSuccessor({ block, tag }: Handler): Successor {
  return { target: block, tag, args: (outputs) => outputs };
}

/** Builds a function's body with `build`, and gives it to the module. */
export function buildFunction(module: Module, handle: FunctionHandle, build: (builder: Builder) => void): Func {
  const builder = new Builder(createFunction(module, handle));
  build(builder);
  builder.finish();
  module.setBody(handle, builder.fn);
  return builder.fn;
}
