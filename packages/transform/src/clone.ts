import type { Block, Func, Instruction, User, Value } from "@reknit/ir-core";

/** Leads from the parts of some blocks to their copies. Whatever was not copied stands for itself. */
export interface BlockCopy {
  /** Each original block with its copy, in the order given. */
  readonly blocks: ReadonlyMap<Block, Block>;
  /** Each original parameter and result with its copy. */
  readonly values: ReadonlyMap<Value, Value>;
  block(original: Block): Block;
  value(original: Value): Value;
  instruction(original: Instruction): Instruction;
}

/**
 * Copies blocks, given in any order, with their offsets and weights, and lays them out after `after` or last. Edges and
 * operands that stay within the set lead to the copies, and the rest where they did. Nothing enters the copy yet: once
 * something does, `repairSsa` mends the uses outside it. `inlinedAt` is the call that a callee's blocks replace.
 */
export function cloneBlocks(fn: Func, originals: readonly Block[], after?: Block, inlinedAt?: Instruction): BlockCopy {
  const blocks = new Map<Block, Block>();
  const values = new Map<Value, Value>();
  const instructions = new Map<Instruction, Instruction>();
  let previous = after;
  for (const block of originals) {
    previous = fn.addBlock(previous);
    blocks.set(block, previous);
    for (const param of block.params) {
      const twin = fn.addParam(previous, param.type);
      twin.name = param.name;
      values.set(param, twin);
    }
  }

  const copy: BlockCopy = {
    blocks,
    values,
    block: (original) => blocks.get(original) ?? original,
    value: (original) => values.get(original) ?? original,
    instruction: (original) => instructions.get(original) ?? original,
  };
  let usedBeforeCopied = false;
  const operandFor = (value: Value): Value => {
    const twin = values.get(value);
    if (twin === undefined && blocks.has(value.block)) usedBeforeCopied = true;
    return twin ?? value;
  };
  for (const [block, twin] of blocks) {
    const cursor = fn.atEnd(twin);
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      const made = cursor.copy(instruction, operandFor, copy.block, inlinedAt);
      instructions.set(instruction, made);
      for (const result of instruction.results) values.set(result, made.results[result.index]);
    }
  }
  if (usedBeforeCopied) {
    for (const made of instructions.values()) for (const user of [made, ...made.edges]) remapOperands(fn, user, copy);
  }
  return copy;
}

function remapOperands(fn: Func, user: User, copy: BlockCopy): void {
  for (const [index, arg] of user.args.entries()) fn.setArg(user, index, copy.value(arg));
}
