// Recognizes the original of a nest that has been reordered already, in this run or in an earlier one.
import { type Block, dominators, type Func, type Value } from "@reknit/ir-core";

const MAX_DOMINATORS = 32;

/** A guard's mark does not survive encoding, but few other branches around a loop ask for the memory's size. */
export function isFallback(fn: Func, header: Block): boolean {
  const tree = fn.get(dominators);
  let block: Block | undefined = header;
  for (let steps = 0; block !== undefined && steps < MAX_DOMINATORS; steps++, block = tree.parent(block)) {
    const here = block;
    const entries = here.incoming.filter((edge) => !tree.dominates(here, edge.block));
    const failsGuard = ({ instruction, index }: (typeof entries)[number]): boolean =>
      instruction.isGuard ? index === 1 : instruction.op.name === "br_if" && checksMemorySize(instruction.args[0]);
    if (entries.some(failsGuard) && entries.every(({ instruction }) => instruction.op.name === "br_if")) return true;
  }
  return false;
}

function checksMemorySize(test: Value): boolean {
  const seen = new Set([test]);
  let isConjunction = false;
  for (const { instruction } of seen) {
    if (instruction?.op.name === "memory.size") return isConjunction;
    if (seen.size > 500) break;
    isConjunction ||= instruction?.op.name === "i32.and";
    if (instruction?.op.pure) for (const arg of instruction.args) seen.add(arg);
  }
  return false;
}
