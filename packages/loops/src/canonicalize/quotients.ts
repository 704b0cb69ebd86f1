// An iterator that steps by a row finds its length as `(length - column - 1) / row + 1`. That is the same for every
// column of a whole matrix, so the first column's quotient serves, behind a test that the guard has to rule out.
import { induction, loops } from "@reknit/analysis";
import type { Instruction, User, Value } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { MIN_ROW } from "../iterations/count.js";
import { instructionsOf } from "../operations.js";
import { Refusal } from "../refusal.js";
import { binary } from "../structured.js";
import { exitUnless } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";

const MAX_USERS = 64;

/** Says whether there were any. */
export function assumeInvariantQuotients(speculation: Speculation): boolean {
  const { fn } = speculation;
  const jump = speculation.preheaderTerminator();
  const { root } = speculation;
  const integers = fn.get(induction);
  const found = instructionsOf(root).flatMap((division) => {
    if (division.op.name !== "i32.div_u" || !root.isInvariant(division.args[1])) return [];
    const [dividend, divisor] = division.args.map((arg) => integers.of(arg));
    const { start, step } = dividend.linearIn(root) ?? {};
    const isSlow = step?.constant !== undefined && step.constant !== 0n && step.constant ** 2n < MIN_ROW ** 2n;
    if (start === undefined || !isSlow || start.variesIn(root) || (divisor.constant ?? MIN_ROW) < MIN_ROW) return [];
    return endsInnerLoop(speculation, division.results[0]) ? [{ division, start }] : [];
  });
  for (const { division, start } of found) {
    const [dividend, divisor] = division.args;
    const operands = [new Expander(fn.before(jump)).expand(start, "i32"), divisor].flatMap(
      (each) => speculation.operandFor(each) ?? [],
    );
    if (operands.length < 2) continue;
    const quotient = speculation.precompute(division, "i32", operands);
    const cursor = fn.before(division);
    const isRight = binary(
      cursor,
      "lt_u",
      binary(cursor, "sub", dividend, binary(cursor, "mul", quotient, divisor)),
      divisor,
    );
    const isAbove = binary(cursor, "ge_u", dividend, binary(cursor, "mul", quotient, divisor));
    const holds = binary(cursor, "and", isRight, isAbove);
    exitUnless(speculation, division, holds, new Refusal("irregular-bounds", division));
    fn.replaceAllUses(division.results[0], quotient);
    fn.remove(division);
  }
  if (found.length > 0) speculation.tidy();
  return found.length > 0;
}

function endsInnerLoop({ fn, root }: Speculation, quotient: Value): boolean {
  const forest = fn.get(loops);
  const isInnerExit = ({ op, edges, block }: Instruction): boolean => {
    const loop = forest.loopOf(block);
    return (
      op.name === "br_if" &&
      loop !== root &&
      edges.some(({ target }) => loop?.contains(target) === false && root.contains(target))
    );
  };
  const madeBy = (user: User, index: number): readonly Value[] =>
    user.kind === "edge" ? [user.target.params[index]] : user.op.pure ? user.results : [];
  const reached = new Set([quotient]);
  for (const value of reached) {
    for (const { user, index } of reached.size < MAX_USERS ? value.uses() : []) {
      if (user.kind === "instruction" && isInnerExit(user)) return true;
      for (const made of madeBy(user, index)) reached.add(made);
    }
  }
  return false;
}
