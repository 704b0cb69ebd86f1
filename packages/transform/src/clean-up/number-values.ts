import { dominators, type Func, type Immediate, type Instruction, type Value } from "@reknit/ir-core";
import { asConstant } from "./evaluate.js";

/**
 * Replaces each pure operation that repeats one which dominates it. Constants stay where they are, since they cost
 * nothing to repeat. Says whether anything went.
 */
export function numberValues(fn: Func): boolean {
  const { revision } = fn;
  const tree = fn.get(dominators);
  // In preorder, once the walk has left the blocks that an entry dominates it never comes back to them.
  const available = new Map<string, Value>();
  for (const block of tree.preorder) {
    for (const instruction of block.instructions()) {
      if (!instruction.op.pure || instruction.args.length === 0 || instruction.results.length !== 1) continue;
      const key = keyOf(instruction);
      const earlier = available.get(key);
      if (earlier === undefined || !tree.dominates(earlier.block, block)) {
        available.set(key, instruction.results[0]);
        continue;
      }
      fn.replaceAllUses(instruction.results[0], earlier);
      fn.remove(instruction);
    }
  }
  return fn.revision !== revision;
}

function keyOf({ op, imm, args }: Instruction): string {
  const operands = args.map(operandKey);
  if (op.commutative) operands.sort();
  return `${op.id} ${immediateKey(imm)} ${operands.join(" ")}`;
}

function immediateKey(imm: Immediate): string {
  return imm.kind === "none" ? "" : JSON.stringify(imm);
}

function operandKey(value: Value): string {
  const constant = asConstant(value);
  if (constant === undefined) return String(value.id);
  return `${constant.kind}:${"value" in constant ? constant.value : constant.bits}`;
}
