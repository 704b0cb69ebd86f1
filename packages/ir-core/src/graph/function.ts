import type { FunctionHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import type { ValueType } from "../module/types.js";
import type { Immediate } from "../operators/immediates.js";
import type { Analysis } from "../plugin/analysis.js";
import type { Cursor } from "./cursor.js";
import type { Block, Edge, Instruction, User, Value } from "./nodes.js";

/**
 * A function in SSA form, and the only way to edit one. Edits keep use lists and incoming edges up to date, but check
 * nothing else: a pass may go through invalid states as long as it ends in a valid one.
 */
export interface Func {
  readonly kind: "ir";
  readonly module: Module;
  readonly handle: FunctionHandle;
  /** No edge enters it, and its parameters are the function's. */
  readonly entry: Block;
  /** How often the function was called, if a profile says. Its weights are then counts from the same run. */
  entryCount: number | undefined;

  readonly blockIdBound: number;
  readonly instructionIdBound: number;
  readonly valueIdBound: number;
  /** Changes with every edit, and goes back when an attempt is undone. */
  readonly revision: number;
  /** The same for edits to blocks and edges only. */
  readonly shapeRevision: number;

  /** A copy of the block list, in layout order. The order means nothing, but a target takes it as a hint. */
  blocks(): Block[];
  /** The result of an analysis, computed again only if an edit has made it stale. */
  get<Result>(analysis: Analysis<Result>): Result;
  /** Runs `edit`, and keeps what it did only if it returns true. Undoing restores the same objects. Attempts nest. */
  attempt(edit: () => boolean): boolean;

  /** A cursor that inserts before this instruction, with its offset. */
  before(instruction: Instruction): Cursor;
  /** A cursor that appends to a block, which should have no terminator yet. */
  atEnd(block: Block): Cursor;
  /** Removes an instruction with its edges. Uses of its results must go too. */
  remove(instruction: Instruction): void;
  /** Moves an instruction before another, or to the end of a block. */
  move(instruction: Instruction, to: Instruction | Block): void;
  setArg(user: User, index: number, value: Value): void;
  setArgs(user: User, values: readonly Value[]): void;
  replaceAllUses(value: Value, replacement: Value): void;
  /** The new immediate must give the same result types. */
  setImmediate(instruction: Instruction, imm: Immediate): void;
  setWeights(instruction: Instruction, weights: readonly number[] | undefined): void;
  /** For an instruction that takes over the work of another, such as its trap. */
  setOffset(instruction: Instruction, offset: number | undefined): void;
  markGuard(instruction: Instruction): void;

  /** Adds an empty block, laid out after `after` or last. */
  addBlock(after?: Block): Block;
  moveBlock(block: Block, after: Block): void;
  /** Removes a block with its instructions. Edges into it must go too. */
  removeBlock(block: Block): void;
  /** Says whether there were any. */
  removeUnreachableBlocks(): boolean;
  /** Moves an instruction and all after it to a new block, which it returns. The old one then jumps there. */
  splitBefore(instruction: Instruction): Block;
  /** Points an edge at another block, with new arguments or the ones it has. */
  redirect(edge: Edge, target: Block, args?: readonly Value[]): void;
  /** Adds a parameter. With `argumentOn`, every incoming edge gets its argument; without, that is up to the caller. */
  addParam(block: Block, type: ValueType, argumentOn?: (edge: Edge) => Value): Value;
  /** Gives an edge one more argument. */
  addArg(edge: Edge, value: Value): void;
  /** Removes the chosen parameters, and their arguments from every incoming edge. */
  removeParams(block: Block, shouldRemove: (param: Value) => boolean): void;
}
