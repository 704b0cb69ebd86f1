// Finds the branches in a loop that a guard before it might decide.
import { branchBias, type Loop, loops } from "@reknit/analysis";
import type { Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { inRangeWay, isPlainLoad } from "@reknit/loops";

const MAX_SLICE = 96;

/** The edges that `br_if`s in the loop are expected to take in every single iteration. */
export function findChecks(fn: Func, loop: Loop, biasThreshold: number): Edge[] {
  const bias = fn.get(branchBias);
  return loop.blocks().flatMap(({ terminator }) => {
    if (terminator.op.name !== "br_if" || terminator.isGuard) return [];
    const known = bias.of(terminator);
    const way = known?.index ?? inRangeWay(fn, terminator);
    if (way === undefined || (known !== undefined && known.probability < biasThreshold)) return [];
    const [usual, rare] = [terminator.edges[way], terminator.edges[1 - way]];
    if (!loop.contains(usual.target)) return [];
    if (bias.isDeadEnd(rare.target)) return [usual];
    // A way that the profile saw at all would fail the guard, and a way out of a loop is taken sooner or later.
    const wasTaken = known?.source === "profile" && terminator.weights?.[rare.index] !== 0;
    return wasTaken || !fn.get(loops).loopOf(terminator.block)?.contains(rare.target) ? [] : [usual];
  });
}

/**
 * A quick look, which errs towards yes, at whether a value follows from counters and from state at fixed places. With
 * `isFixed`, counters do not count.
 */
export function isForeseeable(fn: Func, loop: Loop, value: Value, isFixed = false): boolean {
  const pending = [{ value, isFixed }];
  for (let left = MAX_SLICE, next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { instruction, block, type, definition } = next.value;
    if (loop.isInvariant(next.value)) continue;
    if (left-- === 0 || (type !== "i32" && type !== "i64")) return false;
    if (instruction === undefined) {
      if (next.isFixed || definition.kind === "edge" || fn.get(loops).loopOf(block)?.header !== block) return false;
      continue;
    }
    const { op, args, imm } = instruction;
    const isOwnLoad = isPlainLoad(instruction) && imm.kind === "access" && !imm.memory.shared;
    if (!op.pure && op.name !== "global.get" && !isOwnLoad) return false;
    for (const arg of args) pending.push({ value: arg, isFixed: next.isFixed || !op.pure });
  }
  return true;
}

/** The instructions in the loop that these values are computed from, through loads and block parameters too. */
export function sliceOf(loop: Loop, values: readonly Value[]): Set<Instruction> {
  const slice = new Set<Instruction>();
  const seen = new Set(values);
  for (const value of seen) {
    const { definition, index, type } = value;
    if (loop.isInvariant(value) || (type !== "i32" && type !== "i64")) continue;
    if (definition.kind === "block") for (const edge of definition.incoming) seen.add(edge.args[index]);
    if (definition.kind !== "instruction" || definition.op.calls) continue;
    slice.add(definition);
    for (const arg of definition.args) seen.add(arg);
  }
  return slice;
}
