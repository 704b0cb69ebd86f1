// What a fast loop may not hold is often on a way that is not meant to be taken: an array grows when an index is past
// its end, or a flag turns logging on. Such a way becomes a cold exit, which the guard then has to rule out.
import { branchBias, conditions, induction, type Loop, loops } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Instruction, type Value } from "@reknit/ir-core";
import { removeRedundantParams } from "@reknit/transform";
import { isAccess } from "../operations.js";
import type { Refusal } from "../refusal.js";
import type { Speculation } from "./speculation.js";

const MAX_STEPS = 16;
const MAX_ARM_BLOCKS = 96;

/** Sends edges to a cold exit, and refuses if that changes the loops. */
export function cutColdEdges(speculation: Speculation, edges: Iterable<Edge>, refusal: Refusal): void {
  const { fn, root } = speculation;
  const owners = new Map(root.blocks().map((block) => [block, fn.get(loops).loopOf(block)?.header]));
  const stub = speculation.coldExit(refusal);
  for (const edge of edges) fn.redirect(edge, stub, []);
  removeRedundantParams(fn);
  // A block with nothing but cuts after it has left its loop, and would look like the place where that loop ends.
  const forest = fn.get(loops);
  if ([...owners].some(([block, header]) => !block.isRemoved && forest.loopOf(block)?.header !== header)) throw refusal;
}

/** Puts a test in front of an instruction, which leads to a cold exit unless this i32 is nonzero. */
export function exitUnless(speculation: Speculation, at: Instruction, holds: Value, refusal: Refusal): void {
  const { fn } = speculation;
  const head = at.block;
  const [rest, stub] = [fn.splitBefore(at), speculation.coldExit(refusal)];
  fn.remove(head.terminator);
  fn.atEnd(head).brIf(holds, rest, stub);
}

/** The outermost branch that alone leads to an instruction and to no loop, if a guard might decide it. */
export function coldEdgeTo(fn: Func, root: Loop, instruction: Instruction): Edge | undefined {
  const [tree, forest] = [fn.get(dominators), fn.get(loops)];
  const loop = forest.loopOf(instruction.block) as Loop;
  let found: Edge | undefined;
  let block = instruction.block;
  const isOnMainPath = (): boolean =>
    loop.backEdges.some((edge) => tree.dominates(block, edge.block)) ||
    loop.children.some(({ header }) => tree.dominates(block, header));
  for (let steps = 0; steps < MAX_STEPS && !isOnMainPath(); steps++, block = tree.parent(block) as Block) {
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
    // A length is loaded from a fixed place, or through a pointer that is, or through a row's.
    const isFixed = (load: Instruction): boolean =>
      integers.of(load.args[0]).leaves.every(({ kind }) => kind === "value");
    return (
      instruction !== undefined &&
      instruction.op.name !== "global.get" &&
      !(isAccess(instruction) && isFixed(instruction))
    );
  });
}

/** A growable array tests its index like any other, but then calls for more room where others would trap. */
export function inRangeWay(fn: Func, { args, edges }: Instruction): number | undefined {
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
