// Instruction schedulers shuffle neighbouring stores: p[0], p[3], p[2], p[1]. Only a trap can show the order, so where
// traps never happen they are put back, and become copies again.
import { type Induction, induction } from "@reknit/analysis";
import type { Func, Instruction } from "@reknit/ir-core";

const MIN_STORES = 4;

interface Store {
  readonly instruction: Instruction;
  /** From the first store of its run. */
  readonly start: bigint;
}

export function sortStores(fn: Func): void {
  const integers = fn.get(induction);
  const runs = fn.blocks().flatMap((block) => runsIn(block.instructions(), integers));
  for (const run of runs) {
    const sorted = run.toSorted((a, b) => Number(a.start - b.start));
    const isApart = sorted.every(
      ({ start }, at) => at === 0 || start >= sorted[at - 1].start + BigInt(sorted[at - 1].instruction.op.accessBytes),
    );
    const isOrdered = [sorted, sorted.toReversed()].some((order) => order.every((store, at) => store === run[at]));
    if (run.length < MIN_STORES || !isApart || isOrdered) continue;
    const next = run[run.length - 1].instruction.next as Instruction;
    // Each store takes along what is computed for it alone, as it stood before the shuffle.
    const between = new Set<Instruction | undefined>();
    for (let at = run[0].instruction; at !== next; at = at.next as Instruction) between.add(at);
    for (const { instruction } of sorted) {
      const own = [instruction];
      for (const { args } of own)
        for (const arg of args)
          if (arg.useCount === 1 && between.has(arg.instruction)) own.push(arg.instruction as Instruction);
      for (const each of own.reverse()) fn.move(each, next);
    }
  }
}

/** The plain stores with only pure operations between them, at known distances from each other. */
function runsIn(instructions: readonly Instruction[], integers: Induction): Store[][] {
  const runs: Store[][] = [];
  let run: Store[] | undefined;
  for (const instruction of instructions) {
    const { op, imm } = instruction;
    if (op.pure) continue;
    const isStore = imm.kind === "access" && op.writes.length > 0 && !op.atomic && !imm.memory.shared;
    const start = isStore && run ? distance(run[0].instruction, instruction, integers) : undefined;
    if (start !== undefined) run?.push({ instruction, start });
    else {
      run = isStore ? [{ instruction, start: 0n }] : undefined;
      if (run !== undefined) runs.push(run);
    }
  }
  return runs;
}

function distance(from: Instruction, to: Instruction, integers: Induction): bigint | undefined {
  if (from.imm.kind !== "access" || to.imm.kind !== "access" || from.imm.memory !== to.imm.memory) return undefined;
  const width = to.args[0].type === "i64" ? 64 : 32;
  const gap = integers.of(to.args[0]).minus(integers.of(from.args[0])).wrapped(width).constant;
  const total = gap === undefined ? undefined : BigInt.asIntN(width, gap + to.imm.offset - from.imm.offset);
  // Near ones only, so that no two of a run meet by wrapping.
  return total !== undefined && BigInt.asIntN(24, total) === total ? total : undefined;
}
