// Moves what does not change out of the nest: arithmetic, divisions,
// and the loads of an array's pointer, length and row size.
import { type Condition, conditions, induction, type Loop, Polynomial } from "@reknit/analysis";
import { dominators, type Func, type Instruction, type MemoryAccess } from "@reknit/ir-core";
import { Expander, emitGuard } from "@reknit/transform";
import { instructionsOf, isAccess, isDivision, isPure, placeKey } from "../operations.js";
import { forgetReloads } from "./reloads.js";
import { isDeadEnd } from "./rotate.js";
import type { WorkingCopy } from "./working-copy.js";

/** A chain such as `this.image.pixels.buffer` takes a round for each link. */
const MAX_ROUNDS = 4;

export function hoistArithmetic(copy: WorkingCopy): void {
  const door = copy.door();
  const { fn, root } = copy;
  const instructions = instructionsOf(root);
  const written = instructions.flatMap(({ op, imm }) =>
    op.name === "global.set" && imm.kind === "global" ? [imm] : [],
  );
  for (const instruction of instructions) {
    const { op, imm, args } = instruction;
    const isSteady =
      imm.kind === "global"
        ? op.name === "global.get" && !written.some((global) => global === imm || (global.import && imm.import))
        : isPure(fn, instruction) && (!op.calls || surelyRuns(fn, root, instruction));
    if (!isSteady || !args.every((arg) => root.isInvariant(arg))) continue;
    const earlier = imm.kind === "global" ? copy.hoistedGlobals.get(imm) : undefined;
    if (earlier === undefined || earlier.isRemoved) {
      fn.move(instruction, door);
      if (imm.kind === "global") copy.hoistedGlobals.set(imm, instruction);
    } else replace(fn, instruction, earlier);
  }
}

function replace(fn: Func, repeat: Instruction, original: Instruction): void {
  fn.replaceAllUses(repeat.results[0], original.results[0]);
  fn.remove(repeat);
}

/** Even a pure call may take very long, so it must not run where the original would have skipped it. */
function surelyRuns(fn: Func, root: Loop, { block }: Instruction): boolean {
  const tree = fn.get(dominators);
  return root.exits.every((exit) => isDeadEnd(exit.target) || tree.dominates(block, exit.block));
}

/** A stack pointer that each iteration lowers and raises again is such a parameter. */
export function hoistSteadyParams(copy: WorkingCopy): void {
  const { fn } = copy;
  const expander = new Expander(fn.before(copy.door()));
  const { root } = copy;
  const integers = fn.get(induction);
  const params = copy.loops().flatMap(({ header }) => header.params.filter(({ type }) => type === "i32"));
  const steady = params
    .map((param) => [param, integers.of(param)] as const)
    .filter(([, value]) => !value.variesIn(root));
  for (const [param, value] of steady) fn.replaceAllUses(param, expander.expand(value, "i32"));
}

export function hoistLoads(copy: WorkingCopy): void {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    hoistArithmetic(copy);
    if (hoistDivisions(copy)) hoistArithmetic(copy);
    const door = copy.door();
    const groups = steadyLoads(copy.fn, copy.root);
    if (groups.length === 0) return;
    copy.require(door, (cursor) => emitGuard(cursor, conditions.all(groups.map(([load]) => cannotTrap(load)))));
    for (const [load, ...repeats] of groups) {
      copy.fn.move(load, door);
      copy.hoistedLoads.push(load);
      for (const repeat of repeats) replace(copy.fn, repeat, load);
    }
    copy.tidy();
    forgetReloads(copy);
  }
}

/** Such as a bound of `width / factor`. */
function hoistDivisions(copy: WorkingCopy): boolean {
  const { root } = copy;
  const divisions = instructionsOf(root).filter(
    (each) => isDivision(each) && each.args.every((arg) => root.isInvariant(arg)),
  );
  const door = copy.door();
  for (const division of divisions) {
    const divisor = Polynomial.value(division.args[1]);
    copy.require(door, (cursor) => emitGuard(cursor, conditions.atLeast(divisor, 1)));
    copy.fn.move(division, door);
  }
  return divisions.length > 0;
}

export function cannotTrap({ op, imm, args }: Instruction): Condition {
  const { memory, offset } = imm as MemoryAccess;
  const start = Polynomial.value(args[0])
    .bits(args[0].type === "i32" ? 32 : 64, false)
    .plus(offset);
  return conditions.inBounds({ memory, start, end: start.plus(op.accessBytes) });
}

/** Equal loads from a fixed address, unless the nest plainly stores there. */
function steadyLoads(fn: Func, root: Loop): Instruction[][] {
  const accesses = instructionsOf(root).filter((each) => isAccess(each) && root.isInvariant(each.args[0]));
  const stored = new Set(accesses.filter(({ results }) => results.length === 0).map((store) => placeKey(fn, store)));
  const groups = new Map<string, Instruction[]>();
  for (const load of accesses) {
    if (load.args.length > 1 || stored.has(placeKey(fn, load))) continue;
    const key = `${load.op.name} ${placeKey(fn, load)}`;
    groups.set(key, [...(groups.get(key) ?? []), load]);
  }
  return [...groups.values()];
}
