// Keeps a recursive function's frame small by moving its bulky loops into functions of their own, whose frames are gone
// by the time it calls itself.
import { type CallGraph, dominators, Frame, frame, loops, reversePostorder } from "@reknit/analysis";
import type { Block, CallSite, Func, FunctionHandle, Instruction, Module } from "@reknit/ir-core";
import { mayOutline, outlineRegion, type Region, simplifyControlFlow } from "@reknit/transform";

/** Each takes time in the size of the function. */
const MAX_REGIONS = 16;

/**
 * Gives the functions that it added to `owner`, or undefined if the frame is still too large. Without `calls`, any call
 * may lead back to the function.
 */
export function outlineBulkyLoops(
  fn: Func,
  original: Frame,
  calls: CallGraph | undefined,
  owner: Module,
): FunctionHandle[] | undefined {
  if (fn.get(loops).roots.length === 0) return undefined;
  const reenters = ({ op, imm }: Instruction): boolean =>
    op.calls && (calls?.mayReenter(fn.handle, imm as CallSite["callee"]) ?? true);
  isolate(fn, reenters);
  const isMovable = (block: Block): boolean =>
    block !== fn.entry && mayOutline(block) && !reenters(block.first as Instruction);
  const regions = singleEntryRegions(fn, isMovable).flatMap((blocks) => bulkyPart(fn, blocks, original) ?? []);
  if (regions.length === 0 || regions.length > MAX_REGIONS) return undefined;
  // From last to first, so that no region's exits lead into one that is still to go.
  const added = regions.toReversed().flatMap((region) => outlineRegion(fn, region, owner) ?? []);
  simplifyControlFlow(fn);
  return fn.get(frame).keepsDepthOf(original) ? added : undefined;
}

/** Gives the entry, and each instruction that must stay, a block of its own. */
function isolate(fn: Func, mustStay: (instruction: Instruction) => boolean): void {
  fn.splitBefore(fn.entry.first as Instruction);
  for (const block of fn.blocks()) {
    for (const instruction of block.instructions().filter(mustStay).reverse()) {
      if (instruction.next !== undefined) fn.splitBefore(instruction.next);
      if (instruction.previous !== undefined) fn.splitBefore(instruction);
    }
  }
}

/** The largest sets of movable blocks that are entered only through their first. Each is in reverse postorder. */
function singleEntryRegions(fn: Func, isMovable: (block: Block) => boolean): Block[][] {
  const order = fn.get(reversePostorder);
  const known = new Set(order.filter((block) => !isMovable(block)));
  const headers = new Map<Block, Block>();
  const headerOf = (block: Block): Block => {
    const [first, ...others] = block.incoming.flatMap((edge) => headers.get(edge.block) ?? []);
    return !known.has(block) && isMovable(first) && others.every((other) => other === first) ? first : block;
  };
  // Each round starts afresh and hopes that back edges agree. An old answer on one would cut its loop off for good.
  for (let count = -1; count < known.size; ) {
    count = known.size;
    headers.clear();
    for (const block of order) headers.set(block, headerOf(block));
    for (const block of order) if (headerOf(block) === block) known.add(block);
  }
  const regions = new Map<Block | undefined, Block[]>();
  for (const block of order.filter(isMovable)) {
    if (headers.get(block) === block) regions.set(block, []);
    regions.get(headers.get(block))?.push(block);
  }
  return [...regions.values()];
}

/** The region from where its loops begin, so that quick exits stay behind. A call pays only for a loop. */
function bulkyPart(fn: Func, blocks: readonly Block[], original: Frame): Region | undefined {
  const [tree, forest, inside] = [fn.get(dominators), fn.get(loops), new Set(blocks)];
  const isLoopHeader = (block: Block): boolean => {
    const loop = forest.loopOf(block);
    return loop?.header === block && loop.backEdges.every((edge) => inside.has(edge.block));
  };
  const headers = blocks.filter(isLoopHeader);
  const bulky = blocks.filter((block) => !Frame.of(fn, [block]).keepsDepthOf(original));
  if (headers.length === 0 || bulky.length === 0) return undefined;
  const header = [...headers, ...bulky].reduce((a, b) => tree.commonDominator(a, b) as Block);
  const part = blocks.filter((block) => tree.dominates(header, block));
  return { header, blocks: () => part };
}
