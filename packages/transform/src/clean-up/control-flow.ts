import { edgeFor, Range } from "@reknit/analysis";
import { type Block, type Edge, type Func, type Instruction, reversePostorder } from "@reknit/ir-core";
import { takeEdge } from "../edges.js";
import { asConstant } from "./evaluate.js";

/** Folds branches with one outcome, skips empty blocks and joins straight runs of blocks. Says whether it did any. */
export function simplifyControlFlow(fn: Func): boolean {
  const { revision } = fn;
  for (const block of fn.blocks()) {
    const edge = onlyOutcome(block.terminator);
    if (edge !== undefined) takeEdge(fn, edge);
  }
  fn.removeUnreachableBlocks();
  // In these orders no edge and no instruction moves more than once along a chain of blocks.
  const order = fn.get(reversePostorder);
  for (const block of order) if (!block.isRemoved) absorbSuccessors(fn, block);
  for (const block of order.toReversed()) if (!block.isRemoved && block !== fn.entry) bypassIfEmpty(fn, block);
  return fn.revision !== revision;
}

function onlyOutcome(branch: Instruction): Edge | undefined {
  const { op, args, edges } = branch;
  if (op.name !== "br_if" && op.name !== "br_table") return undefined;
  const constant = asConstant(args[0]);
  if (constant?.kind === "i32") return edgeFor(branch, Range.of(constant));
  const [first] = edges;
  const isLikeFirst = (edge: Edge): boolean =>
    edge.target === first.target && edge.args.every((arg, index) => arg === first.args[index]);
  return edges.every(isLikeFirst) ? first : undefined;
}

function absorbSuccessors(fn: Func, block: Block): void {
  for (let jump = block.terminator; jump.op.name === "br"; jump = block.terminator) {
    const { target, args } = jump.edges[0];
    if (target === block || target.incoming.length > 1) return;
    for (const param of target.params) fn.replaceAllUses(param, args[param.index]);
    fn.remove(jump);
    for (const instruction of target.instructions()) fn.move(instruction, block);
    fn.removeBlock(target);
  }
}

function bypassIfEmpty(fn: Func, block: Block): void {
  if (block.first?.op.name !== "br") return;
  const [onward] = block.outgoing;
  if (onward.target === block || block.incoming.some((edge) => edge.isHandler)) return;
  if (block.params.some((param) => param.uses().some(({ user }) => user !== onward))) return;
  for (const edge of block.incoming.slice()) {
    const args = onward.args.map((arg) => (arg.definition === block ? edge.args[arg.index] : arg));
    fn.redirect(edge, onward.target, args);
  }
  fn.removeBlock(block);
}
