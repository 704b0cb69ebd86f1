// Cuts a callee down to the part that is worth a copy. Where a cut edge is taken, the copy starts the call over:
//
//   sp -= 16;                            sp -= 16;
//   if (p->ready) { sp += 16; … }   =>   if (p->ready) { sp += 16; … }
//   else { a long way round }            else { sp += 16; return callee(p); }
//
// That is exact as long as nothing has happened yet but reads, and writes of globals, which are taken back.
import { blockFrequency, dominators, estimateBytes, reversePostorder } from "@reknit/analysis";
import type { Block, Edge, Func, GlobalHandle, Instruction } from "@reknit/ir-core";

/** The call that replaces the cut code takes about this much itself. */
const MIN_CUT_BYTES = 24;
const MAX_UNDONE_GLOBALS = 2;

/** Whether the instruction may run once more, after the globals have their old values again. */
function isRepeatable({ op }: Instruction): boolean {
  return !(op.calls || op.throws || op.atomic) && op.writes.every((state) => state === "global");
}

/** The blocks at whose end, however it is reached, everything so far is repeatable. */
function repeatableBlocks(fn: Func): Set<Block> {
  const order = fn.get(reversePostorder);
  const spoiled = new Set(order.filter((block) => !block.instructions().every(isRepeatable)));
  for (const block of spoiled) for (const { target } of block.outgoing) spoiled.add(target);
  return new Set(order.filter((block) => !spoiled.has(block)));
}

/** By block id: the bytes of all that it dominates. */
function dominatedBytes(fn: Func): Float64Array {
  const tree = fn.get(dominators);
  const bytes = new Float64Array(fn.blockIdBound);
  for (const block of tree.preorder.toReversed()) {
    bytes[block.id] += estimateBytes([block]);
    const parent = tree.parent(block);
    if (parent !== undefined) bytes[parent.id] += bytes[block.id];
  }
  return bytes;
}

/**
 * Cuts off the code that is entered by less than `sharePerByte` of the calls for each of its bytes. Gives the call that
 * starts over, if anything was cut.
 */
export function cutColdCode(fn: Func, sharePerByte: number): Instruction | undefined {
  const repeatable = repeatableBlocks(fn);
  const written = new Set<GlobalHandle>();
  for (const { op, imm } of [...repeatable].flatMap((block) => block.instructions())) {
    if (op.writes.length > 0) written.add(imm as GlobalHandle);
  }
  if (written.size > MAX_UNDONE_GLOBALS) return undefined;
  const frequency = fn.get(blockFrequency);
  const bytes = dominatedBytes(fn);
  const tree = fn.get(dominators);
  const isCold = (block: Block): boolean => {
    const entries = block.incoming.filter((edge) => !tree.dominates(block, edge.block));
    if (bytes[block.id] < MIN_CUT_BYTES || !entries.every((edge) => repeatable.has(edge.block))) return false;
    const entered = entries.reduce((sum, edge) => sum + flow(edge), 0);
    return entered < sharePerByte * bytes[block.id] * frequency.of(fn.entry);
  };
  const flow = ({ instruction, index, block, target }: Edge): number =>
    (fn.entryCount === undefined ? undefined : instruction.weights?.[index]) ??
    Math.min(frequency.of(block), frequency.of(target));
  // Cutting off what most calls reach would leave nothing worth having.
  const isRare = (edge: Edge): boolean => flow(edge) < 0.75 * frequency.of(fn.entry);
  const targets = new Set([...repeatable].flatMap(({ outgoing }) => outgoing.map(({ target }) => target)));
  const cuts = [...targets]
    .filter(isCold)
    .map((block) => block.incoming.filter((edge) => !tree.dominates(block, edge.block)))
    .filter((entries) => entries.every(isRare))
    .flat();
  if (cuts.length === 0) return undefined;

  const start = fn.before(fn.entry.first as Instruction);
  // Without an offset, it takes that of the call where it is inlined, and so shows no frame of its own.
  const restart = fn.atEnd(fn.addBlock());
  for (const global of written) restart.emit("global.set", [start.op("global.get", [], global)], global);
  const call = restart.emit("call", fn.entry.params, fn.handle);
  restart.return(call.results);
  for (const edge of cuts) fn.redirect(edge, restart.block, []);
  fn.removeUnreachableBlocks();
  return call;
}
