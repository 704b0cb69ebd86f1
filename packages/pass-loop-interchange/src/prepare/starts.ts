// Unoptimized code stores a counter's first value to its slot just before the nest. Taking that value, and not a load of
// it, keeps the loop's start known.
import { induction } from "@reknit/analysis";
import type { Func, Instruction, MemoryAccess, Value } from "@reknit/ir-core";
import { isAccess } from "../operations.js";

const MAX_STEPS = 400;

/** What a store like `store` has surely left in its place by the time of `at`, if nothing between may change that. */
export function valueStoredBefore(fn: Func, at: Instruction, store: Instruction): Value | undefined {
  const integers = fn.get(induction);
  const { memory, offset } = store.imm as MemoryAccess;
  let current: Instruction | undefined = at;
  for (let steps = 0; current !== undefined && steps < MAX_STEPS; steps++) {
    const { op, imm, args, block }: Instruction = current;
    if (op.calls || op.writes.length > 0) {
      if (!isAccess(current) || imm.kind !== "access" || imm.memory !== memory) return undefined;
      if (!integers.of(args[0]).equals(integers.of(store.args[0]))) return undefined;
      if (imm.offset === offset && op === store.op) return args[1];
      const gap = Number(imm.offset - offset);
      if (gap > -op.accessBytes && gap < store.op.accessBytes) return undefined;
    }
    current = current.previous ?? (block.incoming.length === 1 ? block.incoming[0].instruction : undefined);
  }
  return undefined;
}
