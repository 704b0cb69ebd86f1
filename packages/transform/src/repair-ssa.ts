import { Builder, dominators, type Func, type Use, type Value } from "@reknit/ir-core";

/**
 * Restores SSA form when values have several definitions. Each group lists the definitions of one value, in different
 * blocks: an entry of `BlockCopy.values`, say. Every use of any of them then sees the one that ran last, through new
 * block parameters where paths meet.
 *
 * The graph must be final, and unreachable blocks are removed. A call costs time in the size of the whole function, so
 * mend many copies with one.
 */
export function repairSsa(fn: Func, groups: Iterable<readonly Value[]>): void {
  fn.removeUnreachableBlocks();
  const builder = new Builder(fn);
  for (const group of groups) {
    const distant = group.flatMap((value) => value.uses().filter(({ user }) => user.block !== value.block));
    if (distant.length === 0) continue;
    if (group.every((value) => isSameConstant(value, group[0]))) repeatConstant(fn, distant);
    else readThroughVariable(builder, group, distant);
  }
  builder.finish();
}

function isSameConstant({ instruction }: Value, other: Value): boolean {
  if (instruction === undefined || !instruction.op.pure || instruction.args.length > 0) return false;
  return instruction.op === other.instruction?.op && instruction.imm === other.instruction.imm;
}

/** A constant that came through a block parameter would no longer look like one. */
function repeatConstant(fn: Func, uses: readonly Use[]): void {
  const tree = fn.get(dominators);
  for (const { user, index } of uses) {
    const { block, instruction } = user.args[index];
    if (instruction === undefined || tree.dominates(block, user.block)) continue;
    const cursor = fn.before(user.kind === "edge" ? user.instruction : user);
    fn.setArg(user, index, cursor.op(instruction.op, [], instruction.imm));
  }
}

function readThroughVariable(builder: Builder, definitions: readonly Value[], uses: readonly Use[]): void {
  const variable = builder.variable(definitions[0].type, definitions[0].name);
  for (const { user, index } of uses) {
    builder.switchTo(user.block);
    builder.fn.setArg(user, index, builder.get(variable));
  }
  for (const value of definitions) {
    if (value.block.isRemoved || value.instruction?.isRemoved) continue;
    builder.switchTo(value.block);
    builder.set(variable, value);
  }
}
