// A callee that can return only one number decides its caller's test. That is how Go says "this panics": the caller
// seems to carry on after a failed check, which keeps a call in nearly every loop.
//
//   if (p == 0) { if (panic()) return 1; }     =>     if (unlikely(p == 0)) { panic(); return 1; }
import { edgeFor, effectsIn, type IntegerConstant, Range } from "@reknit/analysis";
import { type Block, type Edge, type Func, type Instruction, reversePostorder, type Value } from "@reknit/ir-core";
import { takeEdge } from "@reknit/transform";
import { FIRST_IS_LIKELY, isBranch } from "./cost.js";
import { compute } from "./known/expressions.js";
import type { Context } from "./options.js";

/** The operations between a call and the test of its result. */
const MAX_OPERATIONS = 2;

/** Returns the calls whose tests went. */
export function decideByResults(fn: Func, context: Context): Instruction[] {
  const calls: Instruction[] = [];
  for (const { terminator } of fn.get(reversePostorder)) {
    const found = isBranch(terminator) ? fixedValue(fn, terminator.args[0], MAX_OPERATIONS) : undefined;
    if (found === undefined) continue;
    context.applied(terminator, { code: "fixed-result", message: "removed a test of a result that never varies" });
    takeEdge(fn, edgeFor(terminator, Range.of(found.constant)) as Edge);
    calls.push(found.call);
  }
  if (calls.length > 0) fn.removeUnreachableBlocks();
  return calls;
}

function fixedValue(
  fn: Func,
  { instruction }: Value,
  operations: number,
): { call: Instruction; constant: IntegerConstant } | undefined {
  if (instruction === undefined) return undefined;
  const { op, imm, args } = instruction;
  if (op.calls) {
    const constant = imm.kind === "function" ? effectsIn(fn.module).fixedResult(imm) : undefined;
    return constant && { call: instruction, constant };
  }
  if (operations === 0 || !op.pure || !op.isInteger || args.length === 0) return undefined;
  const limit = args[1]?.instruction?.imm;
  const second = limit?.kind === "i32" || limit?.kind === "i64" ? limit : undefined;
  const inner = args.length === 1 || second !== undefined ? fixedValue(fn, args[0], operations - 1) : undefined;
  const constant = inner && compute(op, inner.constant, second);
  return constant && { call: inner.call, constant };
}

/** Without a profile: where the function now gives up right after such a call, the way there is taken to be rare. */
export function weighFailures(fn: Func, calls: readonly Instruction[]): void {
  if (fn.entryCount !== undefined) return;
  const failures = new Set<Block>();
  for (const { block } of calls.filter(({ isRemoved }) => !isRemoved)) {
    const last = block.terminator.op.name === "br" ? block.outgoing[0].target.first : block.terminator;
    if (!block.isRemoved && (last?.op.category === "constant" ? last.next : last)?.op.name === "return") {
      failures.add(block);
    }
  }
  for (const { incoming } of failures) {
    for (const { instruction, block, index } of incoming) {
      if (instruction.op.name === "br") failures.add(block);
      if (instruction.op.name !== "br_if" || instruction.weights !== undefined || instruction.isGuard) continue;
      fn.setWeights(instruction, index === 0 ? FIRST_IS_LIKELY.toReversed() : FIRST_IS_LIKELY);
    }
  }
}
