// Moves what does not change out of a loop: arithmetic, divisions, globals, and the loads of an array's pointer, length
// and row size. What may trap or change becomes a parameter, which the guard computes.
import { effects, induction, type Loop } from "@reknit/analysis";
import { dominators, type Func, type GlobalHandle, type Instruction } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { instructionsOf, isAccess, isDivision, isPlainLoad, isPure, placeKey } from "../operations.js";
import { forgetReloads } from "./reloads.js";
import type { Speculation } from "./speculation.js";

/** A chain such as `this.image.pixels.buffer` takes a round for each link. */
const MAX_ROUNDS = 4;

export function hoistArithmetic(
  fn: Func,
  loop: Loop,
  to: Instruction,
  isWanted?: (instruction: Instruction) => boolean,
): void {
  for (const instruction of instructionsOf(loop)) {
    if (!instruction.args.every((arg) => loop.isInvariant(arg)) || isWanted?.(instruction) === false) continue;
    if (isPure(fn, instruction) && (!instruction.op.calls || surelyRuns(fn, loop, instruction)))
      fn.move(instruction, to);
  }
}

/** Even a pure call may take very long, so it must not run where the original would have skipped it. */
function surelyRuns(fn: Func, loop: Loop, { block }: Instruction): boolean {
  const tree = fn.get(dominators);
  return loop.exits.every((exit) => tree.dominates(block, exit.block));
}

/**
 * Hoists the instructions that `isWanted` accepts, and gives how many were loads. Only before anything that writes has
 * been copied in front of the loop, since a parameter has what the state was on entry.
 */
export function hoistInvariants(
  speculation: Speculation,
  isWanted: (instruction: Instruction) => boolean = () => true,
): number {
  const { fn } = speculation;
  const loads = new Set<unknown>();
  for (let round = 0; round < 2 * MAX_ROUNDS; round++) {
    const to = speculation.preheaderTerminator();
    const { root } = speculation;
    hoistArithmetic(fn, root, to, isWanted);
    const hoisted = invariantReads(fn, root)
      .filter(isWanted)
      .flatMap((instruction) => {
        const operands = instruction.args.flatMap((arg) => speculation.operandFor(arg) ?? []);
        return operands.length < instruction.args.length ? [] : [{ instruction, operands }];
      });
    if (hoisted.length === 0) break;
    for (const { instruction, operands } of hoisted) {
      const [result] = instruction.results;
      const parameter = speculation.precompute(instruction, result.type, operands);
      fn.replaceAllUses(result, parameter);
      fn.remove(instruction);
      if (isAccess(instruction)) loads.add(parameter);
    }
    speculation.tidy();
    forgetReloads(speculation);
  }
  if (loads.size > 0) speculation.used.add("loads-hoisted");
  return loads.size;
}

/** Divisions, globals that nothing writes, and loads from a fixed address unless the loop plainly stores there. */
function invariantReads(fn: Func, root: Loop): Instruction[] {
  const written = fn.get(effects).ofBlocks(root.blocks());
  const fixed = instructionsOf(root).filter(({ args }) => args.length === 0 || root.isInvariant(args[0]));
  const stored = new Set(
    fixed.filter((each) => isAccess(each) && each.results.length === 0).map((store) => placeKey(fn, store)),
  );
  return fixed.filter((each) => {
    if (each.op.name === "global.get") return !written.writesGlobal(each.imm as GlobalHandle);
    return isDivision(each) ? root.isInvariant(each.args[1]) : isPlainLoad(each) && !stored.has(placeKey(fn, each));
  });
}

/** A stack pointer that each iteration lowers and raises again is such a parameter. */
export function hoistInvariantParams(speculation: Speculation): void {
  const { fn } = speculation;
  const expander = new Expander(fn.before(speculation.preheaderTerminator()));
  const { root } = speculation;
  const integers = fn.get(induction);
  const invariant = root
    .blocks()
    .flatMap(({ params }) => params.filter(({ type }) => type === "i32" || type === "i64"))
    .map((param) => [param, integers.of(param)] as const)
    .filter(([, value]) => !value.variesIn(root));
  for (const [param, value] of invariant) fn.replaceAllUses(param, expander.expand(value, param.type as "i32" | "i64"));
}
