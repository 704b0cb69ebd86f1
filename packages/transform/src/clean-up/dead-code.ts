import { effects } from "@reknit/analysis";
import type { Func, Instruction, Value } from "@reknit/ir-core";

/**
 * Removes the instructions and block parameters that nothing observable needs, even those that feed each other around a
 * loop. What may trap stays. Says whether anything went.
 */
export function removeDeadCode(fn: Func): boolean {
  const { revision } = fn;
  fn.removeUnreachableBlocks();
  const blocks = fn.blocks();
  const oracle = fn.get(effects);
  const isNeeded = new Uint8Array(fn.instructionIdBound);
  const isLive = new Uint8Array(fn.valueIdBound);
  const pending: Value[] = [];
  const need = (instruction: Instruction): void => {
    if (isNeeded[instruction.id] === 1) return;
    isNeeded[instruction.id] = 1;
    for (const arg of instruction.args) pending.push(arg);
  };

  for (const block of blocks) {
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      // Keeping every call spares reading callees that nobody has asked about.
      const { op } = instruction;
      if (!op.pure && (op.calls || !oracle.mayDrop(instruction))) need(instruction);
    }
  }
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    if (isLive[value.id] === 1) continue;
    isLive[value.id] = 1;
    const { definition, index } = value;
    if (definition.kind === "instruction") need(definition);
    else if (definition.kind === "block") for (const edge of definition.incoming) pending.push(edge.args[index]);
  }

  const isDead = ({ id }: Value): boolean => isLive[id] === 0;
  for (const block of blocks) {
    if (block !== fn.entry && block.params.some(isDead)) fn.removeParams(block, isDead);
    for (let instruction = block.first; instruction !== undefined; ) {
      const { next } = instruction;
      if (isNeeded[instruction.id] === 0) fn.remove(instruction);
      instruction = next;
    }
  }
  return fn.revision !== revision;
}

/** Removes the instructions behind these values that nothing uses and that may go, and so on for their operands. */
export function removeUnused(fn: Func, values: Value[], mayGo: (instruction: Instruction) => boolean): void {
  for (let value = values.pop(); value !== undefined; value = values.pop()) {
    const { instruction } = value;
    if (instruction === undefined || instruction.isRemoved) continue;
    if (instruction.results.some(({ useCount }) => useCount > 0) || !mayGo(instruction)) continue;
    values.push(...instruction.args);
    fn.remove(instruction);
  }
}
