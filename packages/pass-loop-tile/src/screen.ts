// The look at a nest before anything is copied. Nearly every nest of a real module ends here.
import { induction, type Loop, loops } from "@reknit/analysis";
import type { Func, Instruction, Reason, Value } from "@reknit/ir-core";
import { checkShape, isAccess, Refusal } from "@reknit/loops";
import { reason } from "./reasons.js";

/** Beyond this, an innermost loop has work enough of its own to fill the core. */
const MAX_BODY = { instructions: 300, blocks: 24 };
const MAX_NEST = 1500;
/** More than an unrolled loop moves along a row in one trip. */
const FAR_BYTES = 128;

export function screen(fn: Func, root: Loop): true | Reason {
  const code = checkShape(root);
  if (code.some(({ results }) => results[0]?.type === "v128")) return reason("already-vectorized");
  if (code.length > MAX_NEST) return new Refusal("too-large");
  const forest = fn.get(loops);
  const bodies = new Map<Loop, Instruction[]>();
  for (const instruction of code) {
    const loop = forest.loopOf(instruction.block) as Loop;
    if (loop.children.length === 0) bodies.get(loop)?.push(instruction) ?? bodies.set(loop, [instruction]);
  }
  return [...bodies].some(([loop, body]) => isKernel(fn, loop, body)) || reason("nothing-to-share");
}

/** Whether it is small, and does what a block can speed up. Plain integer work on rows is the vectorizer's. */
function isKernel(fn: Func, loop: Loop, body: readonly Instruction[]): boolean {
  if (body.length > MAX_BODY.instructions || loop.blocks().length > MAX_BODY.blocks) return false;
  const integers = fn.get(induction);
  const isData = (value: Value): boolean =>
    value.instruction !== undefined && (isAccess(value.instruction) || value.instruction.op.calls);
  const isCarried = (value: Value): boolean => loop.backEdges.some(({ args }) => args.includes(value));
  const walksAcross = (address: Value): boolean => {
    const step = integers.of(address).linearIn(loop)?.step;
    return step !== undefined && Math.abs(Number(step.constant ?? Infinity)) >= FAR_BYTES;
  };
  return body.some((instruction) => {
    const { op, args } = instruction;
    if (isAccess(instruction)) return walksAcross(args[0]) || (args.length > 1 && isCarried(args[1]));
    return op.isFloat ? op.category !== "constant" : op.operation === "mul" && args.every(isData);
  });
}
