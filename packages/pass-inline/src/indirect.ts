// Turns indirect calls into direct ones, where the table provably cannot change.
import { blockFrequency, callGraphOf } from "@reknit/analysis";
import { displayName, type Func, type Instruction } from "@reknit/ir-core";
import { promoteCall } from "@reknit/transform";
import type { Context } from "./options.js";
import { refusal } from "./reasons.js";

/** The bounds check, the signature check and the loads of the table's entry, against the test of the index. */
const CYCLES = { saved: 6, test: 1 };
const BYTES = { test: 12, argument: 2 };
const MIN_SHARE = 0.3;

/** Calls `onNew` with each call that it makes in place of another. */
export function promoteCalls(
  fn: Func,
  calls: readonly Instruction[],
  context: Context,
  onNew: (made: Instruction, replaced: Instruction) => void,
): void {
  if (calls.length === 0) return;
  const graph = callGraphOf(fn.module);
  const frequency = fn.get(blockFrequency);
  for (const [original, count] of calls.map((call) => [call, frequency.of(call.block)] as const).reverse()) {
    const { imm, args } = original;
    if (imm.kind !== "indirect" || (count === 0 && !context.options.force)) continue;
    const known = args[args.length - 1].instruction?.imm;
    const isKnown = known?.kind === "i32" || known?.kind === "i64";
    if (!graph.isConstant(imm.table)) {
      if (fn.entryCount !== undefined && count > fn.entryCount) context.missed(original, refusal("table-may-change"));
      continue;
    }
    let [call, rest] = [original, count];
    for (const [index, share] of isKnown ? [[Number(known.value), 1]] : (imm.likely ?? [])) {
      const callee = graph.tableEntry(imm.table, index);
      if (callee?.type.canonical !== imm.type.canonical) continue;
      const hits = Math.min(rest, share * count);
      const bytes = isKnown ? 0 : BYTES.test + BYTES.argument * args.length;
      const request = { bytes, gain: CYCLES.saved * hits - CYCLES.test * rest };
      if (!context.options.force && (hits < MIN_SHARE * rest || !context.requestGrowth(request))) break;
      rest -= hits;
      context.applied(original, {
        code: "promoted",
        message: `calls ${displayName(callee)} directly where the index is ${index}`,
      });
      const weights = isKnown ? undefined : ([Math.ceil(hits), Math.ceil(rest)] as const);
      const { direct, indirect } = promoteCall(fn, call, index, callee, weights);
      onNew(direct, original);
      call = indirect;
    }
  }
}
