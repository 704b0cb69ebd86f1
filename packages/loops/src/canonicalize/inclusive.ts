// Rust's `first..=last` leaves at `last`, steps on only if it has not, and tests the new index once more. The step
// becomes a plain one, and the second test a check at the top of each iteration, which the guard then has to rule out.
import { conditions, induction, type Loop } from "@reknit/analysis";
import type { Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { choiceOf } from "../choice.js";
import { Refusal } from "../refusal.js";
import type { Speculation } from "../version/speculation.js";
import { finalExit } from "./rotate.js";

export function countInclusiveRanges(speculation: Speculation): void {
  speculation.editLoops((loop) => {
    if (finalExit(speculation.fn, loop) !== undefined) countInclusiveRange(speculation, loop);
  });
}

function countInclusiveRange(speculation: Speculation, loop: Loop): void {
  const { fn } = speculation;
  const { header } = loop;
  const [back] = loop.backEdges;
  const [stay, ...others] = back.block.incoming;
  if (others.length > 0 || stay.instruction.op.name !== "br_if") return;
  const [test] = back.instruction.args;
  const operands = back.args.includes(test) ? [test] : test.instruction?.op.pure ? test.instruction.args : [];
  const [next, ...moving] = operands.filter((operand) => !loop.isInvariant(operand));
  const counter = header.params[back.args.indexOf(next)];
  const step = counter !== undefined && moving.length === 0 ? valueAfter(fn, stay, next, back.instruction) : undefined;
  if (step === undefined) return;

  const branch = back.instruction;
  const refusal = new Refusal("unknown-trip-count", branch);
  const args = back.args.map((arg) => (arg === next ? step : arg));
  const goesOnIfZero = back.index === 1;
  fn.before(branch).br(header, args);
  fn.remove(branch);
  const body = fn.splitBefore(header.instructions()[0]);
  fn.remove(header.terminator);
  const cursor = fn.atEnd(header);
  const [check] =
    test === next
      ? [counter]
      : cursor.copy(test.instruction as Instruction, (arg) => (arg === next ? counter : arg)).results;
  const stop = speculation.coldExit(refusal);
  cursor.brIf(check, goesOnIfZero ? stop : body, goesOnIfZero ? body : stop);
  fn.removeUnreachableBlocks();
}

/** What a choice, or a sum with a comparison, comes to once the same test has taken `edge`. */
function valueAfter(fn: Func, edge: Edge, value: Value, at: Instruction): Value | undefined {
  const integers = fn.get(induction);
  const tested = integers.conditionOf(edge.instruction.args[0]);
  const outcomes = edge.index === 0 ? [tested, conditions.not(tested)] : [conditions.not(tested), tested];
  const outcomeOf = (test: Value): number => {
    const condition = integers.conditionOf(test);
    return outcomes.findIndex(
      (each) => "of" in each && "of" in condition && each.kind === condition.kind && each.of.equals(condition.of),
    );
  };
  const { op, args = [] } = value.instruction ?? {};
  if (op?.name === "i32.add" || op?.name === "i32.sub") {
    const test = args[1].instruction?.op;
    const isOne =
      test?.type === "i32" && (test.operation === "lt" || test.operation === "gt") && outcomeOf(args[1]) === 0;
    return isOne ? fn.before(at).op(op, [args[0], fn.before(at).i32(1)]) : undefined;
  }
  // Only of a select, since an arm of a branch need not be defined at `at`.
  const choice = op === undefined ? undefined : choiceOf(fn, value);
  return choice?.arms[outcomeOf(choice.test)];
}
