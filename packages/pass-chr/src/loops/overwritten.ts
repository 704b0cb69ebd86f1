// Inlined accessors write the same shadow stack slots, and its pointer, over and over. Once the guard has shown that
// those writes cannot trap, only the last before anything that could see them matters.
import type { Loop } from "@reknit/analysis";
import type { Block, Func, Instruction, Value } from "@reknit/ir-core";
import { isAccess } from "@reknit/loops";

/** The stores to an invariant address that another store uses too. */
export function repeatedStores(loop: Loop): Instruction[] {
  const stores = loop
    .blocks()
    .flatMap((block) => block.instructions().filter((each) => isAccess(each) && each.results.length === 0));
  const counts = new Map<Value, number>();
  for (const { args } of stores) counts.set(args[0], (counts.get(args[0]) ?? 0) + 1);
  return stores.filter(({ args }) => loop.isInvariant(args[0]) && counts.get(args[0]) !== 1);
}

/** `safeStores` are known to be in bounds. `blocks` are in reverse postorder. */
export function removeOverwritten(fn: Func, blocks: readonly Block[], safeStores: ReadonlySet<Instruction>): void {
  const pendingAt = new Map<Block, Set<string>>();
  for (const block of blocks.toReversed()) {
    const [jump] = block.outgoing;
    const isJump = block.terminator.op.name === "br" && jump.target.incoming.length === 1;
    // The places that will be written again before anything looks.
    const pending = (isJump ? pendingAt.get(jump.target) : undefined) ?? new Set();
    for (const instruction of block.instructions().reverse()) {
      if (instruction.op.pure || instruction.op.name === "br") continue;
      const place = placeWritten(instruction, safeStores);
      if (place === undefined) pending.clear();
      else if (pending.has(place)) fn.remove(instruction);
      else pending.add(place);
    }
    pendingAt.set(block, pending);
  }
}

function placeWritten(instruction: Instruction, safeStores: ReadonlySet<Instruction>): string | undefined {
  const { op, imm, args } = instruction;
  if (op.name === "global.set" && imm.kind === "global") return `global ${imm.index}`;
  if (imm.kind !== "access" || imm.memory.shared || !safeStores.has(instruction)) return undefined;
  return `${imm.memory.index} ${args[0].id} ${imm.offset} ${op.accessBytes}`;
}
