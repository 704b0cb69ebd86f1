// What a nest may not hold is often on a way that is not meant to be taken: an array grows when an index is past its
// end, or a flag turns logging on. Such a way becomes an early exit, which the guard then has to rule out.
import { conditions, induction, type Loop, loops } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Instruction } from "@reknit/ir-core";
import { checkShape, isAccess, objectionTo } from "../operations.js";
import type { Refusal } from "../refusal.js";
import type { WorkingCopy } from "./working-copy.js";

const MAX_STEPS = 16;

/** Refuses what is on no detour. `isExempt` picks the calls that may yet be inlined. */
export function cutDetours(copy: WorkingCopy, isExempt: (instruction: Instruction) => boolean = () => false): void {
  const { fn, root } = copy;
  const cuts = new Set<Edge>();
  let first: Refusal | undefined;
  for (const instruction of checkShape(root)) {
    const objection = isExempt(instruction) ? undefined : objectionTo(fn, instruction);
    if (objection === undefined) continue;
    const edge = detourTo(fn, root, instruction);
    if (edge === undefined) throw objection;
    cuts.add(edge);
    first ??= objection;
  }
  if (first === undefined) return;
  const owners = new Map(root.blocks().map((block) => [block, fn.get(loops).loopOf(block)?.header]));
  const stop = copy.addDetour(first);
  for (const edge of cuts) fn.redirect(edge, stop, []);
  fn.removeUnreachableBlocks();
  copy.used.add("detours-in-guard");
  // A block with nothing but cuts after it has left its loop, and would look like the place where that loop ends.
  const forest = fn.get(loops);
  if ([...owners].some(([block, header]) => !block.isRemoved && forest.loopOf(block)?.header !== header)) throw first;
}

/** The outermost branch that alone leads to an instruction and to no loop, if a guard might decide it. */
export function detourTo(fn: Func, root: Loop, instruction: Instruction): Edge | undefined {
  const [tree, forest] = [fn.get(dominators), fn.get(loops)];
  const loop = forest.loopOf(instruction.block) as Loop;
  const isMainRoad = (block: Block): boolean =>
    loop.backEdges.some((edge) => tree.dominates(block, edge.block)) ||
    loop.children.some(({ header }) => tree.dominates(block, header));
  let found: Edge | undefined;
  let block = instruction.block;
  for (let steps = 0; steps < MAX_STEPS && !isMainRoad(block); steps++, block = tree.parent(block) as Block) {
    const [edge] = block.incoming;
    if (block.incoming.length > 1 || edge.instruction.op.name !== "br_if") continue;
    if (edge.instruction.edges.every(({ target }) => loop.contains(target)) && !dependsOnData(fn, root, edge))
      found = edge;
  }
  return found;
}

function dependsOnData(fn: Func, root: Loop, edge: Edge): boolean {
  const integers = fn.get(induction);
  const leaves = conditions.polynomialsIn(integers.conditionOn(edge)).flatMap((polynomial) => polynomial.leaves);
  return leaves.some((leaf) => {
    if (leaf.kind !== "value" || root.isInvariant(leaf.value)) return false;
    const { instruction } = leaf.value;
    // A length is loaded from a fixed place, or through a pointer that is.
    const isFixed = (load: Instruction): boolean =>
      integers.of(load.args[0]).leaves.every(({ kind }) => kind === "value");
    return (
      instruction !== undefined &&
      instruction.op.name !== "global.get" &&
      !(isAccess(instruction) && isFixed(instruction))
    );
  });
}
