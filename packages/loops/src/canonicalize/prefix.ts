// Makes the copy run only the first iterations of its loop, up to the first at which a counted exit would be taken. The
// original then takes over, so it is both the remainder and the fallback:
//
//   for (k = 0; k < count; k++) { the body, without its counted exits }
//   if (the loop's own test says so) leave; else resume the original at iteration `count`
//
// `count` is a parameter, so the copy is right for any smaller one too.
import {
  conditions,
  dominatesBackEdges,
  type ExitCount,
  induction,
  type Loop,
  loops,
  Polynomial,
} from "@reknit/analysis";
import { type Block, dominators, type Edge, type Instruction, type MemoryAccess, type Value } from "@reknit/ir-core";
import { cloneBlocks, funnelEdges, takeEdge } from "@reknit/transform";
import { instructionsOf, isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import { binary } from "../structured.js";
import { exitUnless, otherEdge } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";

/** The original runs any iterations beyond these. */
const MAX_COUNT = { alone: 2n ** 27n, nested: 2n ** 26n };
const MAX_LIMIT = 2n ** 62n;
const MARGIN = 32;

/**
 * Gives each iteration a way back into the original, on a flag that nothing is known about. Edits then treat it like any
 * exit: it keeps the original's state alive, and gets the write-backs of promoted places.
 */
export function markResumption({ fn, root: { header }, exits, resume }: Speculation): Instruction {
  const [body, stub] = [fn.splitBefore(header.instructions()[0]), fn.addBlock()];
  exits.take(fn.atEnd(stub), resume, [...header.params], false);
  fn.remove(header.terminator);
  return fn.atEnd(header).brIf(fn.addParam(fn.entry, "i32"), stub, body);
}

/** Takes that way out of the loop. Gives its start, which has the parameters of the header. */
function detachResumption({ fn, root }: Speculation, mark: Instruction): Block {
  const [leaving, staying] = mark.edges;
  const way = new Set([mark.block]);
  for (const block of way) if (block !== root.header) for (const edge of block.incoming) way.add(edge.block);
  const landings = new Set([leaving.target]);
  for (const block of landings) for (const { target } of block.outgoing) landings.add(target);
  const twins = cloneBlocks(fn, [...root.blocks().filter((block) => way.has(block)), ...landings]);
  takeEdge(fn, twins.instruction(mark).edges[0]);
  takeEdge(fn, staying);
  return twins.block(root.header);
}

/** `mark` is from `markResumption`. Gives the parameter that counts the iterations. */
export function takePrefix(speculation: Speculation, mark: Instruction): Value {
  const { fn, root, parameters } = speculation;
  const integers = fn.get(induction);
  const counted = root.exits.flatMap((exit) => {
    const count = fn.get(loops).loopOf(exit.block) === root ? integers.exitCount(exit) : undefined;
    const stable = count && inParameters(speculation, count);
    return stable === undefined ? [] : [{ exit, ...stable }];
  });
  const [back] = root.backEdges;
  const final =
    root.backEdges.length === 1 ? counted.find(({ exit }) => exit.instruction === back.instruction) : undefined;
  const limits = counted.map((each) => each.backEdges.plus(each === final ? 1 : 0));
  if (limits.length === 0 && root.children.length === 0) limits.push(...limitsOfMemory(speculation, root));
  if (limits.length === 0) throw new Refusal("unknown-trip-count", back.instruction);
  const most = root.children.length === 0 ? MAX_COUNT.alone : MAX_COUNT.nested;
  if (limits.every((limit) => limit.range().max > most)) limits.push(Polynomial.from(most));
  const count = parameters.least(tightest(limits));
  for (const { when } of counted) speculation.require(when);
  for (const limit of limits) {
    speculation.oblige({ kind: "size", condition: conditions.atLeast(limit, 1) });
    speculation.require(conditions.atLeast(MAX_LIMIT, limit));
  }

  const { header } = root;
  const jump = speculation.preheaderTerminator();
  const [resume, after] = [detachResumption(speculation, mark), fn.addBlock()];
  const isBack = ({ block }: Edge): boolean => root.contains(block);
  for (const each of counted) if (each !== final) takeEdge(fn, otherEdge(each.exit));
  const latch = final?.exit.instruction ?? funnelEdges(fn, header.incoming.filter(isBack)).terminator;
  const next = [...(latch.edges.find(({ target }) => target === header) as Edge).args];
  fn.atEnd(after).copy(
    latch,
    (value) => value,
    (block) => (block === header ? resume : block),
  );
  const { block } = latch;
  fn.remove(latch);
  const counter = fn.addParam(header, "i32", (edge) => fn.before(edge.instruction).i32(0));
  const cursor = fn.atEnd(block);
  cursor.offset = latch.offset;
  const done = binary(cursor, "add", counter, 1);
  cursor.brIf(binary(cursor, "ne", done, count), { target: header, args: [...next, done] }, after);
  // Rerolling has to see that several times the count do not wrap.
  const before = fn.before(jump);
  const isInRange = binary(before, "lt_u", binary(before, "sub", count, 1), most);
  exitUnless(speculation, jump, isInRange, new Refusal("irregular-bounds"));
  speculation.tidy();
  return count;
}

function inParameters(speculation: Speculation, count: ExitCount): ExitCount | undefined {
  const backEdges = speculation.inParameters(count.backEdges);
  const when = conditions.map(count.when, (of) => speculation.inParameters(of));
  return speculation.parameters.areKnown([backEdges, ...conditions.polynomialsIn(when)])
    ? { backEdges, when }
    : undefined;
}

/** A search that only its data ends cannot go on past the end of memory. The margin is for wide loads. */
function limitsOfMemory(speculation: Speculation, root: Loop): Polynomial[] {
  const { fn } = speculation;
  const runsAlways = instructionsOf(root).filter(({ block }) => dominatesBackEdges(fn.get(dominators), block, root));
  return runsAlways.filter(isAccess).flatMap(({ args, imm }) => {
    const { memory, offset } = imm as MemoryAccess;
    const { start, step } = speculation.inParameters(fn.get(induction).of(args[0])).linearIn(root) ?? {};
    if (start === undefined || !step?.constant || !speculation.parameters.areKnown([start])) return [];
    const room = step.constant > 0n ? Polynomial.memorySize(memory).minus(start).minus(offset) : start;
    return [room.minus(MARGIN).dividedBy(step.constant > 0n ? step.constant : -step.constant)];
  });
}

/** Of limits that differ by a constant, only the least matters. */
function tightest(limits: readonly Polynomial[]): Polynomial[] {
  const sorted = limits.toSorted((a, b) => Number(b.constantTerm - a.constantTerm));
  return [...new Map(sorted.map((limit) => [limit.minus(limit.constantTerm).key, limit])).values()];
}
