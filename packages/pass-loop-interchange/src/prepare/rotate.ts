// Brings every loop to one form: a single back edge, from the block that tests whether to go on.
import { effects, type Loop, loops } from "@reknit/analysis";
import { type Block, dominators, type Edge, type Func, type Instruction } from "@reknit/ir-core";
import { cloneBlocks, ensurePreheader, repairSsa, splitEdge } from "@reknit/transform";
import { Refusal } from "../refusal.js";
import type { WorkingCopy } from "./working-copy.js";

export function isDeadEnd({ terminator }: Block): boolean {
  return terminator.op.name === "unreachable" || (terminator.op.throws && terminator.edges.length === 0);
}

/** The edge by which a loop in that form ends. */
export function finalExit(fn: Func, loop: Loop): Edge | undefined {
  const [{ instruction, index, block }] = loop.backEdges;
  if (loop.backEdges.length > 1 || instruction.op.name !== "br_if" || fn.get(loops).loopOf(block) !== loop)
    return undefined;
  const exit = instruction.edges[1 - index];
  return loop.contains(exit.target) || isDeadEnd(exit.target) ? undefined : exit;
}

export function rotateLoops(copy: WorkingCopy): void {
  const { fn } = copy;
  const { revision } = fn;
  for (let left = copy.loops().length; ; left--) {
    const loop = copy.loops().findLast((each) => finalExit(fn, each) === undefined);
    if (loop === undefined) break;
    const stay = left > 0 ? stayingEdge(fn, loop) : undefined;
    if (stay === undefined) throw new Refusal("unknown-trip-count");
    if (!skipPureTail(fn, loop, stay)) rotate(copy, loop, stay);
    fn.removeUnreachableBlocks();
  }
  // Only now, or an inner loop's first test could be shared with the test of an outer loop that is yet to be rotated.
  if (fn.revision !== revision) copy.tidy();
}

/** The edge that goes on from the first test that runs in every iteration and can end the loop normally. */
function stayingEdge(fn: Func, loop: Loop): Edge | undefined {
  const tree = fn.get(dominators);
  const exit = loop.exits.find(
    ({ instruction, block, target, index }) =>
      instruction.op.name === "br_if" &&
      fn.get(loops).loopOf(block) === loop &&
      loop.contains(instruction.edges[1 - index].target) &&
      !isDeadEnd(target) &&
      loop.backEdges.every((edge) => tree.dominates(block, edge.block)),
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

/** Copies the code up to the test in front of the loop, which then starts just after the test. */
function rotate(copy: WorkingCopy, loop: Loop, stay: Edge): void {
  const { fn, root } = copy;
  const head = new Set([stay.block]);
  for (const block of head) if (block !== loop.header) for (const edge of block.incoming) head.add(edge.block);
  if (loop.children.some((child) => head.has(child.header))) throw new Refusal("early-exit");
  const blocks = loop.blocks().filter((block) => head.has(block));
  const skipped = loop === root ? storesToSkip(copy, blocks) : [];
  const exits = loop === root ? loop.exits.filter(({ block }) => head.has(block)) : [];

  const preheader = ensurePreheader(fn, loop);
  splitEdge(fn, stay);
  const first = cloneBlocks(fn, blocks, preheader);
  fn.redirect(preheader.outgoing[0], first.block(loop.header));
  for (const store of skipped) fn.remove(first.instruction(store));
  copy.skippedStores.push(...skipped);
  for (const { instruction, index } of exits)
    fn.redirect(first.instruction(instruction).edges[index], copy.fallback, []);
  repairSsa(fn, first.values);
}

/**
 * The root's first test really runs, ahead of the last guard, and the original may then start afresh. So it cannot
 * write, but it can leave out a store that every later iteration repeats, as to a shadow stack. With such a write
 * missing, or one to a place that is now a variable, a trap or a read would see the wrong state.
 */
function storesToSkip({ fn, root, used }: WorkingCopy, head: readonly Block[]): Instruction[] {
  const instructions = head.flatMap((block) => block.instructions());
  const stores = instructions.filter(({ op }) => op.writes.length > 0);
  const isSteady = ({ args }: Instruction): boolean => args.every((arg) => root.isInvariant(arg));
  const seesState = instructions
    .filter((each) => !stores.includes(each))
    .map((each) => fn.get(effects).of(each))
    .some(({ mayTrap, readsState }) => mayTrap || readsState);
  const hidesWrites = stores.length > 0 || used.has("globals-promoted") || used.has("variables-promoted");
  if (!stores.every(isSteady) || (seesState && hidesWrites)) throw new Refusal("early-exit");
  return stores;
}
