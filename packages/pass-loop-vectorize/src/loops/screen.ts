// The look at a loop before anything is copied.
import { induction, type Loop } from "@reknit/analysis";
import type { Func, Instruction, Reason } from "@reknit/ir-core";
import { checkShape, isAccess } from "@reknit/loops";
import type { Options } from "../options.js";
import { isWorthALook } from "../survey.js";
import { isOpenScan } from "./open-scan.js";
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
  return force || fn.entryCount !== undefined || !isOpenScan(fn, loop) || reason("short-search");
}
