// Brings every loop to one form: a single back edge, from the block that tests whether to go on.
import { branchBias, dominatesBackEdges, type Loop, loops } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Instruction, type Value } from "@reknit/ir-core";
import { cloneBlocks, ensurePreheader, repairSsa, splitEdge } from "@reknit/transform";
import { instructionsOf, isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import type { Speculation } from "../version/speculation.js";

function isDeadEnd(fn: Func, block: Block): boolean {
  return fn.get(branchBias).isDeadEnd(block);
}

/** The edge by which a loop in that form ends. */
export function finalExit(fn: Func, loop: Loop): Edge | undefined {
  const [{ instruction, index, block }] = loop.backEdges;
  if (loop.backEdges.length > 1 || instruction.op.name !== "br_if" || fn.get(loops).loopOf(block) !== loop)
    return undefined;
  const exit = instruction.edges[1 - index];
  return loop.contains(exit.target) || isDeadEnd(fn, exit.target) ? undefined : exit;
}

export function rotateLoops(speculation: Speculation): void {
  const { fn } = speculation;
  const { revision } = fn;
  for (let left = speculation.loops().length; ; left--) {
    const loop = speculation.loops().findLast((each) => finalExit(fn, each) === undefined);
    if (loop === undefined) break;
    const stay = left > 0 ? stayingEdge(fn, loop) : undefined;
    if (stay === undefined) throw new Refusal("unknown-trip-count");
    if (!skipPureTail(fn, loop, stay)) rotate(speculation, loop, stay);
    fn.removeUnreachableBlocks();
  }
  // Only now, or an inner loop's first test could be shared with the test of an outer loop that is yet to be rotated.
  if (fn.revision !== revision) speculation.tidy();
}

/** The edge that goes on from the first test that runs in every iteration and can end the loop normally. */
function stayingEdge(fn: Func, loop: Loop): Edge | undefined {
  const tree = fn.get(dominators);
  const exit = loop.exits.find(
    ({ instruction, block, target, index }) =>
      instruction.op.name === "br_if" &&
      fn.get(loops).loopOf(block) === loop &&
      loop.contains(instruction.edges[1 - index].target) &&
      !isDeadEnd(fn, target) &&
      dominatesBackEdges(tree, block, loop),
  );
  return exit?.instruction.edges[1 - exit.index];
}

/** If only arithmetic follows the test, it may as well come before it. */
function skipPureTail(fn: Func, loop: Loop, stay: Edge): boolean {
  const tail: Block[] = [];
  let edge = stay;
  for (; edge.target !== loop.header; edge = edge.target.outgoing[0]) {
    const { incoming, params, terminator } = edge.target;
    if (incoming.length > 1 || params.length > 0 || terminator.op.name !== "br") return false;
    if (edge.target.instructions().some((each) => each !== terminator && !each.op.pure)) return false;
    tail.push(edge.target);
  }
  for (const instruction of tail.flatMap((block) => block.instructions().slice(0, -1)))
    fn.move(instruction, stay.instruction);
  fn.redirect(stay, loop.header, [...edge.args]);
  return true;
}

/**
 * Jump threading leaves a loop's only test between a peeled iteration of an inner loop and the rest of that loop, and
 * so parts the two. The test is made again at the bottom.
 */
export function sinkTest(fn: Func, loop: Loop): void {
  const stay = loop.children.length > 0 ? stayingEdge(fn, loop) : undefined;
  if (stay === undefined) return;
  const tree = fn.get(dominators);
  const [back, ...others] = loop.backEdges;
  const { block: latch, instruction: jump } = back;
  const isPeeled = ({ block }: Instruction): boolean =>
    !tree.dominates(stay.block, block) && !tree.dominates(block, stay.block);
  const isAtHand = ({ block, instruction }: Value): boolean =>
    (block === latch && instruction !== undefined) || tree.dominates(block, stay.block);
  if (others.length > 0 || jump.op.name !== "br" || latch.params.length > 0) return;
  if (!instructionsOf(loop).some((each) => isAccess(each) && isPeeled(each))) return;
  if (!back.args.every(isAtHand)) return;
  if (!latch.instructions().every((each) => each === jump || (each.op.pure && each.args.every(isAtHand)))) return;
  const { edges, args } = stay.instruction;
  const ways = edges
    .map((edge) => (edge === stay ? back : edge))
    .map(({ target, args }) => ({ target, args: [...args] }));
  fn.before(jump).brIf(args[0], ways[0], ways[1]);
  fn.remove(jump);
  fn.redirect(edges[1 - stay.index], latch, []);
}

/** Copies the code up to the test in front of the loop, which then starts just after the test. */
function rotate(speculation: Speculation, loop: Loop, stay: Edge): void {
  const { fn, root } = speculation;
  const head = new Set([stay.block]);
  for (const block of head) if (block !== loop.header) for (const edge of block.incoming) head.add(edge.block);
  if (loop.children.some((child) => head.has(child.header))) throw new Refusal("early-exit");
  const blocks = loop.blocks().filter((block) => head.has(block));
  const exits = loop === root ? loop.exits.filter(({ block }) => head.has(block)) : [];

  const preheader = ensurePreheader(fn, loop);
  splitEdge(fn, stay);
  const first = cloneBlocks(fn, blocks, preheader);
  fn.redirect(preheader.outgoing[0], first.block(loop.header));
  // A nest that does not run at all is left to the original.
  const stub = exits.length > 0 ? speculation.coldExit(new Refusal("early-exit", stay.instruction)) : undefined;
  for (const { instruction, index } of exits)
    fn.redirect(first.instruction(instruction).edges[index], stub as Block, []);
  repairSsa(fn, first.values);
}
