// What branches and copies cost, and how often edges are taken.
import { blockFrequency } from "@reknit/analysis";
import type { Block, Edge, Func, Instruction } from "@reknit/ir-core";

export const BYTES_PER_INSTRUCTION = 3;
/** Without a profile, the weights of a branch that nearly always takes its first edge. */
export const FIRST_IS_LIKELY = [2000, 1] as const;

export const isBranch = ({ op }: Instruction): boolean => op.name === "br_if" || op.name === "br_table";
export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** A table checks its index, loads an address and jumps there, and all its targets must agree on the registers. */
export function cyclesOf({ op }: Instruction): number {
  return op.name === "br_table" ? 5 : op.name === "br_if" ? 1 : 0;
}

/** How often each edge is taken: a count if there is a profile, and else a guess for one call. */
export function edgeFrequency(fn: Func): (edge: Edge) => number {
  const frequency = fn.get(blockFrequency);
  const totals = new Map<Instruction, number>();
  return ({ instruction, block, index }) => {
    const { weights, edges } = instruction;
    if (!isBranch(instruction)) return index === 0 ? frequency.of(block) : 0;
    const total = totals.get(instruction) ?? sum(weights ?? []);
    totals.set(instruction, total);
    return frequency.of(block) * (weights === undefined || total === 0 ? 1 / edges.length : weights[index] / total);
  };
}

/** How many instructions a copy of the block keeps once its branch is gone. Constants cost only where they are used. */
export function keptInstructions(block: Block): number {
  const { terminator } = block;
  const droppedUses = new Map(terminator.args.map((arg) => [arg, 1]));
  let kept = 0;
  for (let at = terminator.previous; at !== undefined; at = at.previous) {
    const { op, args, results } = at;
    if (at.isConstant) continue;
    const isDroppable = op.pure || op.name === "global.get";
    if (isDroppable && results.every((result) => result.useCount === (droppedUses.get(result) ?? 0))) {
      for (const arg of args) droppedUses.set(arg, (droppedUses.get(arg) ?? 0) + 1);
    } else kept += op.calls ? 2 : 1;
  }
  return kept;
}
