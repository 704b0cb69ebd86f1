// Puts each run's test in front of it, with a copy of its trace behind. Every edge off the trace leads back into the
// original code, so the copy is entered only through the test and runs only the way that the plan foresaw.
import { branchBias, type Term } from "@reknit/analysis";
import {
  type Block,
  type Edge,
  type Func,
  type Instruction,
  isRefType,
  type Use,
  type User,
  type Value,
} from "@reknit/ir-core";
import { type BlockCopy, cloneBlocks, Materializer, repairSsa, takeEdge } from "@reknit/transform";
import type { Run } from "./plan.js";

/** Weights for a test in a function without counts. */
const NOMINAL_COUNT = 10_000;

/**
 * The runs must not overlap, and those of one trace come in its order. It returns the instructions of the fallbacks, and
 * leaves selects with constant conditions for the clean-up.
 */
export function rewriteRuns(fn: Func, runs: readonly Run[]): Instruction[] {
  // From last to first, so that no instruction moves twice.
  const { isDeadEnd } = fn.get(branchBias);
  for (const { members, end } of runs.toReversed()) {
    if (end.next !== undefined) fn.splitBefore(end.next);
    fn.splitBefore(members[0].instruction);
  }
  const fallbacks: Block[] = [];
  const definitions = runs.flatMap((run) => {
    const head = run.members[0].instruction.block;
    const jump = head.incoming[0].instruction;
    shareResults(fn, run, jump, isDeadEnd);
    const copy = copyTrace(fn, run, jump.block);
    const emitted = emitTest(fn, run, jump, copy.block(head));
    for (const block of copy.blocks.keys()) fallbacks.push(block);
    return [...reuseReads(fn, run, copy, emitted)];
  });
  repairSsa(fn, definitions);
  return fallbacks.flatMap((block) => block.instructions());
}

function blocksOf({ members, steps }: Run): Block[] {
  return [members[0].instruction.block, ...steps.slice(1).map(({ block }) => block)];
}

/**
 * Moves in front of the test what both versions would compute alike for the code after them. Merged through a block
 * parameter, `i + 1` would cost a register and could no longer become part of an address.
 */
function shareResults(fn: Func, run: Run, jump: Instruction, isDeadEnd: (block: Block) => boolean): void {
  const blocks = new Set(blocksOf(run));
  const decided = new Set(run.members.map(({ instruction }) => instruction));
  const movable = new Set<Instruction | undefined>();
  const isAvailable = ({ block, instruction }: Value): boolean => !blocks.has(block) || movable.has(instruction);
  // A block that is also entered from the side must keep its code.
  const behindTest = new Set([run.members[0].instruction.block]);
  for (const block of blocks) if (block.incoming.every((edge) => behindTest.has(edge.block))) behindTest.add(block);
  const code = [...behindTest].flatMap((block) => block.instructions());
  for (const at of code) if (at.op.pure && !decided.has(at) && at.args.every(isAvailable)) movable.add(at);
  const moved = new Set<User>();
  for (const at of code.toReversed()) {
    const isWanted = ({ user }: Use): boolean =>
      moved.has(user) || (at.args.length > 0 && !blocks.has(user.block) && !isDeadEnd(user.block));
    if (movable.has(at) && at.results[0].uses().some(isWanted)) moved.add(at);
  }
  for (const at of code) if (moved.has(at)) fn.move(at, jump);
}

function copyTrace(fn: Func, run: Run, after: Block): BlockCopy {
  const { members, steps } = run;
  const blocks = blocksOf(run);
  const copy = cloneBlocks(fn, blocks, after);
  const onTrace = new Set<Edge>(steps.slice(1).flatMap(({ entries }) => entries));
  for (const block of blocks) {
    const twins = copy.block(block).outgoing;
    for (const edge of block.outgoing) if (!onTrace.has(edge)) fn.redirect(twins[edge.index], edge.target);
  }
  for (const { instruction, way } of members) {
    const twin = copy.instruction(instruction);
    if (twin.isTerminator) takeEdge(fn, twin.edges[way]);
    else fn.setArg(twin, 2, fn.before(twin).i32(way === 0 ? 1 : 0));
  }
  return copy;
}

/** Replaces the jump into the original with the test, and returns the values that this took. */
function emitTest(fn: Func, run: Run, jump: Instruction, fast: Block): Map<Term, Value> {
  const emitted = new Map<Term, Value>();
  const count = fn.entryCount === undefined ? NOMINAL_COUNT : run.frequency;
  const passing = Math.round(count * run.joint);
  const fallback = jump.edges[0].target;
  let { block } = jump;
  fn.remove(jump);
  for (const term of run.terms) {
    const cursor = fn.atEnd(block);
    cursor.offset = run.members[0].instruction.offset;
    block = fn.addBlock(block);
    const holds = new Materializer(cursor, emitted).value(term);
    fn.markGuard(cursor.brIf(holds, block, fallback, [passing, Math.max(0, count - passing)]));
  }
  fn.atEnd(block).br(fast);
  return emitted;
}

/**
 * A load that the test has made cannot trap and gives the same again, but no clean-up could know that. Returns each
 * original value with its definition in the copy.
 */
function reuseReads(fn: Func, run: Run, copy: BlockCopy, emitted: ReadonlyMap<Term, Value>): Map<Value, Value> {
  const definitions = new Map(copy.values);
  const decided = new Set(run.members.map(({ instruction }) => instruction));
  for (const [read, { term, assumes }] of run.reads) {
    const value = emitted.get(term);
    const twin = copy.instruction(read);
    if (value === undefined || isRefType(value.type) || twin === read) continue;
    if (!assumes.every((select) => decided.has(select))) continue;
    // `repairSsa` needs a definition at this very place.
    const same = fn.addParam(fn.splitBefore(twin), value.type, () => value);
    fn.replaceAllUses(twin.results[0], same);
    fn.remove(twin);
    definitions.set(read.results[0], same);
  }
  return definitions;
}
