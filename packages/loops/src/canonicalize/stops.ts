// An early exit or a trap would show how far a nest has come, so the guard must exclude them all.
import { type Condition, conditions, effects, widthOf } from "@reknit/analysis";
import type { Block, Edge } from "@reknit/ir-core";
import { takeEdge } from "@reknit/transform";
import { Iterations } from "../iterations/iterations.js";
import { isDivision } from "../operations.js";
import { Refusal } from "../refusal.js";
import { otherEdge } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";
import { finalExit } from "./rotate.js";

export const EXACT = { isExact: true, largestTable: 2n ** 20n };

/**
 * Removes every exit but each loop's last. With `mayInterrupt`, those that depend on data go to one block instead, which
 * is returned.
 */
export function ruleOutStops(speculation: Speculation, mayInterrupt: boolean): Block | undefined {
  const { fn, exits, parameters } = speculation;
  const iterations = new Iterations(speculation, EXACT);
  const loops = speculation.loops();
  for (const loop of loops) {
    const count = iterations.countOf(loop);
    if (count instanceof Refusal) throw count;
  }
  const isCheckable = (condition: Condition): boolean =>
    condition !== conditions.never && parameters.areKnown(conditions.polynomialsIn(condition));
  const finals = new Set(loops.map((loop) => finalExit(fn, loop)));
  const [ruledOut, interrupts]: Edge[][] = [[], []];
  for (const exit of new Set(loops.flatMap((loop) => loop.exits))) {
    if (finals.has(exit)) continue;
    // The data decides when a search ends, whatever its range allows.
    const isSearch = mayInterrupt && !iterations.bias.isDeadEnd(exit.target);
    const condition =
      exit.instruction.op.name === "br_if" && !isSearch ? iterations.alwaysTaken(otherEdge(exit)) : conditions.never;
    if (isCheckable(condition)) {
      speculation.require(condition);
      ruledOut.push(exit);
    } else if (mayInterrupt) interrupts.push(exit);
    else {
      const taken = exits.after(exit.target);
      const own = speculation.obligations.find((each) => each.kind === "never-taken" && each.exit === taken);
      throw own?.kind === "never-taken" ? own.refusal : new Refusal("early-exit", exit.instruction);
    }
  }
  for (const division of fn.module.assumptions.trapsNeverHappen ? [] : iterations.instructions()) {
    if (!isDivision(division) || !fn.get(effects).of(division).mayTrap) continue;
    const { args, block } = division;
    const divisor = iterations.polynomialOf(args[1], block).bits(widthOf(args[1].type), true);
    const condition = iterations.holdsAt(
      conditions.any([conditions.atLeast(divisor, 1), conditions.atLeast(-2, divisor)]),
      block,
    );
    if (!isCheckable(condition)) throw new Refusal("may-trap", division);
    speculation.require(condition);
  }

  // The guard can rule out a way after the loop only for its full count.
  const after = new Set(interrupts.length === 0 ? [] : [...finals].flatMap((exit) => exit?.target ?? []));
  for (const block of after) {
    const taken = exits.after(block);
    if (taken !== undefined && taken.target === undefined) throw new Refusal("early-exit", interrupts[0].instruction);
    for (const { target } of block.outgoing) after.add(target);
  }
  if (ruledOut.length > 0) speculation.used.add("checks-in-guard");
  for (const exit of ruledOut) takeEdge(fn, otherEdge(exit));
  const interrupt = interrupts.length === 0 ? undefined : fn.addBlock();
  if (interrupt !== undefined) exits.take(fn.atEnd(interrupt), exits.add({ target: undefined, outputs: [] }), [], true);
  for (const exit of interrupts) fn.redirect(exit, interrupt as Block, []);
  speculation.tidy();
  return interrupt;
}
