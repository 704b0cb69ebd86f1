import type { Loop } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";

const MAX_DEPTH = 4;

/** Whether a value is computed from nothing but a loop's invariants and its counters. */
export function followsCounters(value: Value, loop: Loop, depth = MAX_DEPTH): boolean {
  const { definition, instruction } = value;
  if (loop.isInvariant(value)) return true;
  if (instruction !== undefined)
    return depth > 0 && instruction.op.pure && instruction.args.every((arg) => followsCounters(arg, loop, depth - 1));
  const isStep = (next: Instruction | undefined): boolean =>
    next?.op.operation === "add" && next.args[0] === value && next.args[1].instruction?.op.category === "constant";
  return definition === loop.header && loop.backEdges.every(({ args }) => isStep(args[value.index].instruction));
}
