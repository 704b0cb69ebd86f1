// The look at a loop before anything is copied.
import { induction, type Loop } from "@reknit/analysis";
import type { Func, Instruction, Reason } from "@reknit/ir-core";
import { checkShape, isAccess } from "@reknit/loops";
import type { Options } from "../options.js";
import { isWorthALook } from "../survey.js";
import { reason } from "./reasons.js";

export function screen(loop: Loop, fn: Func, { force }: Options): boolean | Reason {
  if (loop.children.length > 0 || !isWorthALook(fn)) return false;
  const code = checkShape(loop);
  if (code.some(({ args, results }) => [...args, ...results].some(({ type }) => type === "v128")))
    return reason("already-vectorized");
  const integers = fn.get(induction);
  const hasCounter = loop.header.params.some((param) => {
    if (param.type !== "i32" && param.type !== "i64") return false;
    const step = integers.of(loop.backEdges[0].args[param.index]).minus(integers.of(param));
    return !step.equals(0) && !step.variesIn(loop);
  });
  // Unoptimized code keeps its counter in memory.
  const mayCount = (each: Instruction): boolean =>
    each.op.name === "global.set" || (isAccess(each) && each.results.length === 0 && loop.isInvariant(each.args[0]));
  if (!hasCounter && !code.some(mayCount)) return reason("no-counter");
  return force || fn.entryCount !== undefined || !isOpenScan(fn, loop, code) || reason("short-search");
}

/** Such as a sort's partition, or a walk along a sorted table: it only reads, no text, and only its data can end it. */
function isOpenScan(fn: Func, loop: Loop, code: readonly Instruction[]): boolean {
  const readsOn = ({ op, args }: Instruction): boolean =>
    op.category === "load" && op.accessBytes > 1 && !loop.isInvariant(args[0]);
  const work = code.filter(({ op, isTerminator }) => !op.pure && !isTerminator);
  return work.length > 0 && work.every(readsOn) && !loop.exits.some((exit) => fn.get(induction).exitCount(exit));
}
