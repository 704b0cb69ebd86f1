// Frees a loop from the test in its header. Side entries run through a copy, but only until they reach the header:
//
//   a(s): br_if s, { br_table s, b, c }            br_table s, b', c'
//   …  b: …  c: … br a(0)                  =>      b': …  c': … br a
//                                                  a: …  b: …  c: … br a
import { blockFrequency, estimateBytes, type Loop, loops } from "@reknit/analysis";
import { type Block, type Edge, type Func, reversePostorder } from "@reknit/ir-core";
import { type BlockCopy, cloneBlocks, repairSsa, takeEdge } from "@reknit/transform";
import { sum } from "../cost.js";
import type { Context } from "../options.js";
import { refusal } from "../reasons.js";
import type { TestedLoop } from "./header-tests.js";

/** The test, and the moves and lost facts where side entries join the loop. */
const TEST_CYCLES = 2;
const CALL_CYCLES = 30;
/** The share of an iteration that its test must take for a copy to be worth asking for. */
const MIN_SHARE = 0.03;
/** With a profile, how often the header must have run. */
const MIN_COUNT = 1000;
/** Without one, how often in a call. Less means that only rare ways lead there. */
const MIN_GUESS = 0.01;

/** Returns the loops that kept their tests. */
export function peelSideEntries(fn: Func, context: Context, tested: readonly TestedLoop[]): TestedLoop[] {
  const forest = fn.get(loops);
  const chosen = chooseLoops(fn, context, tested);
  const isInsideChosen = (loop: Loop | undefined): boolean => {
    let outer = loop?.parent;
    while (outer !== undefined && !chosen.has(outer)) outer = outer.parent;
    return outer !== undefined;
  };
  const peeled = tested.filter(({ header }) => {
    const loop = forest.loopOf(header) as Loop;
    return chosen.has(loop) && !isInsideChosen(loop);
  });
  const kept = tested.filter(({ header }) => {
    const loop = forest.loopOf(header) as Loop;
    return !chosen.has(loop) && !(isInsideChosen(loop) && chosen.size > 0);
  });
  if (peeled.length === 0) return kept;

  const originals = peeled.map((each) => blocksToCopy(each, forest.loopOf(each.header) as Loop));
  const counts = fn.entryCount === undefined ? undefined : fn.get(blockFrequency);
  const copies = originals.map((blocks) => cloneBlocks(fn, blocks, blocks[0]));
  for (const [at, { header, selector }] of peeled.entries()) {
    const copy = copies[at];
    const twin = copy.block(header);
    for (const edge of twin.incoming.slice()) fn.redirect(edge, header);
    if (counts !== undefined) divideCounts(fn, copy, forest.loopOf(header) as Loop, counts.of);
    for (const edge of header.incoming.filter((edge) => !isZero(edge, selector.index))) fn.redirect(edge, twin);
  }
  for (const [at, { header }] of peeled.entries()) {
    context.applied(header, { code: "loop-copied", message: "copied a loop for those who enter it in the middle" });
    takeEdge(fn, copies[at].block(header).outgoing[0]);
    takeEdge(fn, header.outgoing[1]);
  }
  repairSsa(
    fn,
    copies.flatMap((copy) => [...copy.values]),
  );
  return kept;
}

function isZero({ args }: Edge, index: number): boolean {
  const imm = args[index].instruction?.imm;
  return imm?.kind === "i32" && imm.value === 0;
}

/** The header, and what its side entries reach before they come back to it, in reverse postorder. */
function blocksToCopy({ header, table }: TestedLoop, loop: Loop): Block[] {
  const reached = new Set([table]);
  for (const block of reached) {
    for (const { target } of block.outgoing) if (target !== header && loop.contains(target)) reached.add(target);
  }
  return loop.blocks().filter((block) => block === header || reached.has(block));
}

/** Inner loops first. A copy of an outer loop frees those inside it too, and takes the place of their copies. */
function chooseLoops(fn: Func, context: Context, tested: readonly TestedLoop[]): Set<Loop> {
  const forest = fn.get(loops);
  const frequency = fn.get(blockFrequency);
  const byHeader = new Map(tested.map((each) => [each.header, each]));
  const chosen = new Set<Loop>();
  /** For each loop with all inside it: its cycles in a run, the bytes granted, and the gain not yet granted. */
  const totals = new Map(forest.innermostFirst().map((loop) => [loop, { cycles: 0, granted: 0, gain: 0 }]));
  for (const block of fn.get(reversePostorder)) {
    const total = totals.get(forest.loopOf(block) as Loop);
    if (total === undefined) continue;
    for (let at = block.first; at !== undefined; at = at.next) {
      if (at.args.length > 0 || at.op.calls) total.cycles += frequency.of(block) * (at.op.calls ? CALL_CYCLES : 0.5);
    }
  }
  for (const [loop, total] of totals) {
    const each = byHeader.get(loop.header);
    if (each !== undefined) {
      const [side, usual] = each.header.outgoing.map(({ target }) => frequency.of(target));
      const gain = TEST_CYCLES * usual;
      total.gain += gain;
      const isHot =
        fn.entryCount === undefined ? each.isCold && usual >= MIN_GUESS : usual >= MIN_COUNT && usual > side;
      if (context.options.force || (isHot && total.gain >= MIN_SHARE * total.cycles)) {
        const bytes = estimateBytes(blocksToCopy(each, loop));
        if (
          context.options.force ||
          context.requestGrowth({ bytes: Math.max(1, bytes - total.granted), gain: total.gain })
        ) {
          chosen.add(loop);
          total.granted = Math.max(bytes, total.granted);
          total.gain = 0;
        } else context.missed(loop, refusal("growth-budget"));
      }
    }
    const outer = totals.get(loop.parent as Loop);
    if (outer === undefined) continue;
    outer.cycles += total.cycles;
    outer.granted += total.granted;
    outer.gain += total.gain;
  }
  return chosen;
}

/** Lets the count of the side entries flow through the copy as the original's counts do, and takes it from those. */
function divideCounts(fn: Func, copy: BlockCopy, loop: Loop, countOf: (block: Block) => number): void {
  const flows = new Map<Block, number>();
  const repeats = new Map<Block, number>();
  for (const pending = [...loop.children]; pending.length > 0; ) {
    const { header, backEdges, children } = pending.pop() as Loop;
    const again = sum(backEdges.map(({ instruction, index, block }) => instruction.weights?.[index] ?? countOf(block)));
    repeats.set(header, countOf(header) / Math.max(1, countOf(header) - again));
    for (const child of children) pending.push(child);
  }
  for (const [block, twin] of copy.blocks) {
    const { weights, edges } = block.terminator;
    const flow = Math.min(countOf(block), (flows.get(block) ?? 0) * (repeats.get(block) ?? 1));
    const total = sum(weights ?? []);
    const shareOf = ({ index }: Edge): number => {
      if (block === loop.header) return index === 0 ? (weights?.[0] ?? 0) : 0;
      return Math.round(
        weights === undefined || total === 0 ? (index === 0 ? flow : 0) : (flow * weights[index]) / total,
      );
    };
    const shares = edges.map(shareOf);
    for (const { target, index } of edges) flows.set(target, (flows.get(target) ?? 0) + shares[index]);
    if (weights === undefined || block.terminator.isGuard) continue;
    fn.setWeights(twin.terminator, shares);
    fn.setWeights(
      block.terminator,
      weights.map((weight, index) => Math.max(0, weight - shares[index])),
    );
  }
}
