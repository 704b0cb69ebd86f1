// Edits that change nothing in what the fast loop does, but let the analyses see it.
import { induction, loops } from "@reknit/analysis";
import type { Value } from "@reknit/ir-core";
import { disguise } from "../disguise.js";
import type { FastLoop } from "./fast-loop.js";

/** `a && b` often arrives as a flag that is 0 on one path and `b` on the other. This lets the first path skip the test. */
export function threadFlags({ fn, loop }: FastLoop): void {
  const forest = fn.get(loops);
  for (const block of loop.blocks()) {
    const { first, params, outgoing } = block;
    const isTestOfFlag = first?.op.name === "br_if" && params.length === 1 && first.args[0] === params[0];
    if (!isTestOfFlag || params[0].useCount > 1 || forest.loopOf(block)?.header === block) continue;
    for (const edge of block.incoming.slice()) {
      const flag = edge.args[0].instruction?.imm;
      if (flag?.kind !== "i32") continue;
      const { target, args } = outgoing[flag.value === 0 ? 1 : 0];
      fn.redirect(edge, target, args);
    }
  }
}

/**
 * Hides how the loop's inputs follow from the counters of loops around it. A guard then uses them as they are, instead
 * of working them out again from iteration counts.
 */
export function sealInputs(fast: FastLoop): void {
  const { fn, loop } = fast;
  if (loop.parent === undefined) return;
  const integers = fn.get(induction);
  const inside = loop.blocks().flatMap((block) => [...block.instructions(), ...block.outgoing]);
  const users = [...loop.entries, ...inside];
  const followsCounter = (value: Value): boolean =>
    (value.type === "i32" || value.type === "i64") &&
    integers.of(value).leaves.some(({ kind }) => kind === "iteration");
  const inputs = [...new Set(users.flatMap(({ args }) => args))].filter(
    (value) => loop.isInvariant(value) && followsCounter(value),
  );
  const cursor = fast.cursor();
  const sealed = new Map(inputs.map((value) => [value, disguise(cursor, value)]));
  for (const user of users)
    for (const [index, arg] of user.args.entries()) fn.setArg(user, index, sealed.get(arg) ?? arg);
}
