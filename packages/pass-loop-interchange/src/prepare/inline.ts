// Safe languages reach their arrays through small accessors, whose checks and addresses must be seen to be moved.
import { effects } from "@reknit/analysis";
import type { Instruction } from "@reknit/ir-core";
import { calleeOf, inlineCall } from "@reknit/transform";
import { checkShape, isPure } from "../operations.js";
import { cutDetours, detourTo } from "./detours.js";
import type { WorkingCopy } from "./working-copy.js";

const MAX_ENCODED_BYTES = 800;
const MAX_INSTRUCTIONS = 320;
const MAX_ROUNDS = 3;

export function isSmallCall({ op, imm, edges }: Instruction): boolean {
  if (op.name !== "call" || imm.kind !== "function" || imm.body === undefined || edges.length > 0) return false;
  return imm.body.kind === "encoded"
    ? imm.body.bytes.length <= MAX_ENCODED_BYTES
    : imm.body.instructionIdBound <= MAX_INSTRUCTIONS;
}

/** Pure callees are inlined only for their integer results, which may be addresses. */
export function inlineAccessors(copy: WorkingCopy): void {
  const { fn } = copy;
  const isWanted = (call: Instruction): boolean =>
    isSmallCall(call) && (!isPure(fn, call) || call.results.some(({ type }) => type === "i32"));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    cutDetours(copy, isSmallCall);
    const { root } = copy;
    // What an accessor calls in order to grow its array is better cut off whole.
    const isRare = (call: Instruction): boolean =>
      round > 0 && fn.get(effects).of(call).mayDiverge && detourTo(fn, root, call) !== undefined;
    const calls = checkShape(root).filter((call) => isWanted(call) && !isRare(call));
    if (calls.length === 0) return;
    copy.used.add("inlined");
    for (const call of calls.reverse()) {
      const callee = calleeOf(fn, call);
      if (callee !== undefined) inlineCall(fn, call, callee);
    }
    fn.removeUnreachableBlocks();
  }
}
