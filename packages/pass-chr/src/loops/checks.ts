// Finds the branches in a loop that a guard before it might decide.
import { branchBias, dominators, type Loop, loops } from "@reknit/analysis";
import type { Block, Edge, Func, Instruction, Value } from "@reknit/ir-core";

const MAX_SLICE = 96;
const MAX_ARM_BLOCKS = 96;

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

/** A growable array tests its index like any other, but then calls for more room where others would trap. */
function inRangeWay(fn: Func, { args, edges }: Instruction): number | undefined {
  const name = args[0].instruction?.op.name;
  if (name !== "i32.ge_u" && name !== "i32.le_u") return undefined;
  const tree = fn.get(dominators);
  const { target } = edges[0];
  if (target.incoming.length > 1 || tree.size(target) > MAX_ARM_BLOCKS) return undefined;
  const arm = tree.preorder.slice(tree.position(target), tree.position(target) + tree.size(target));
  const rejoins = arm.some(({ outgoing }) => outgoing.some((edge) => edge.target === edges[1].target));
  return rejoins && arm.some((block) => block.instructions().some(({ op }) => op.calls || op.name === "memory.grow"))
    ? 1
    : undefined;
}

/** Those of the blocks that their first one reaches when every index is in range. */
export function usualBlocks(fn: Func, blocks: readonly Block[]): Block[] {
  const bias = fn.get(branchBias);
  const reached = new Set(blocks.slice(0, 1));
  for (const block of blocks) {
    if (!reached.has(block)) continue;
    const { terminator, outgoing } = block;
    const way = terminator.op.name === "br_if" ? inRangeWay(fn, terminator) : undefined;
    for (const { index, target } of outgoing)
      if ((way ?? index) === index && !bias.isDeadEnd(target)) reached.add(target);
  }
  return blocks.filter((block) => reached.has(block));
}

export function otherEdge({ instruction, index }: Edge): Edge {
  return instruction.edges[1 - index];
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
    const { op, args } = instruction;
    if (!op.pure && op.name !== "global.get" && !isPlainLoad(instruction)) return false;
    for (const arg of args) pending.push({ value: arg, isFixed: next.isFixed || !op.pure });
  }
  return true;
}

export function isPlainLoad({ op, imm, args }: Instruction): boolean {
  return imm.kind === "access" && !imm.memory.shared && !op.atomic && op.writes.length === 0 && args.length === 1;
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
