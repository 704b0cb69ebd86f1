// Strips from a loop's copy what a compiler or a safe language wrapped around it. In the canonical form:
//
//   1. Each loop has a preheader, and one back edge, from the block that tests whether to go on.
//   2. That is its only exit. A single loop may also have exits to the block `interrupt`.
//   3. It holds only pure operations, loads, stores, divisions that cannot trap, and branches.
//   4. The outermost loop's exit leads to a block of its own.
import { effects, type Loop, loops } from "@reknit/analysis";
import { type Block, type Edge, type Func, type Instruction, InvariantError, type Value } from "@reknit/ir-core";
import { ensurePreheader, rerollLoops, simplifyControlFlow, splitEdge } from "@reknit/transform";
import { checkShape, instructionsOf, isPure, objectionTo } from "../operations.js";
import { Refusal } from "../refusal.js";
import { inlineAccessors, isSmallCall } from "../version/accessors.js";
import { coldEdgeTo, cutColdEdges } from "../version/cold-exits.js";
import { hoistArithmetic, hoistInvariants } from "../version/hoist.js";
import { fixedPlaces, promoteGlobals, promoteSlots } from "../version/promote.js";
import { sinkStores } from "../version/sink.js";
import { Speculation } from "../version/speculation.js";
import { assumeLargeSizes } from "./assume.js";
import { hoistChoices, mergeEqualArms, shareChoices } from "./choices.js";
import { assumeWholeChunks } from "./chunks.js";
import { assumeUsualEntry } from "./entries.js";
import { restoreIdioms } from "./idioms.js";
import { countInclusiveRanges } from "./inclusive.js";
import { markResumption, takePrefix } from "./prefix.js";
import { assumeInvariantQuotients } from "./quotients.js";
import { finalExit, rotateLoops, sinkTest } from "./rotate.js";
import { ruleOutStops } from "./stops.js";
import { expandTables } from "./tables.js";
import { countTwoTrips } from "./two-trips.js";
import { untangle } from "./untangle.js";

const MAX_DEPTH = 10;
/** A loop that cannot be rolled up within this can often be used as it is. */
const REROLL_BUDGET = 60_000;

export interface Canonical {
  readonly speculation: Speculation;
  /** Set if the copy runs only that many of the original's iterations. */
  readonly count: Value | undefined;
  readonly interrupt: Block | undefined;
}

/** Refuses, without copying anything, a loop that surely has no canonical form. */
export function checkContents(fn: Func, root: Loop): void {
  const forest = fn.get(loops);
  for (const instruction of checkShape(root)) {
    if ((forest.loopOf(instruction.block)?.depth ?? 0) - root.depth >= MAX_DEPTH) throw new Refusal("too-large");
    const objection = isSmallCall(instruction) ? undefined : objectionTo(fn, instruction);
    if (objection !== undefined && coldEdgeTo(fn, root, instruction) === undefined) throw objection;
  }
}

export function canonicalize(fn: Func, original: Loop): Canonical {
  const speculation = new Speculation(fn, original, callsBetweenInnerLoops(fn, original));
  const isSingle = original.children.length === 0;
  const mark = isSingle || speculation.isReentered ? markResumption(speculation) : undefined;
  assumeUsualEntry(speculation);
  // A pure callee moves with the body as it is, unless its result may be an address.
  const isWanted = (call: Instruction): boolean =>
    isPure(speculation.fn, call)
      ? isSingle || call.results.some(({ type }) => type === "i32")
      : !growsArray(speculation, call);
  inlineAccessors(speculation, (call, { hasLoop }) => !(isSingle && hasLoop) && isWanted(call));
  cutObjections(speculation);
  expandTables(speculation);
  restoreIdioms(speculation);
  speculation.tidy();
  if (!isSingle) {
    speculation.editLoops((loop) => sinkTest(speculation.fn, loop));
    reroll(speculation);
    shareChoices(speculation);
    mergeEqualArms(speculation);
  }
  hoistInvariants(speculation);
  if (promoteGlobals(speculation, true)) hoistInvariants(speculation);
  const variables = fixedPlaces(speculation).filter((touches) => touches.some(({ results }) => results.length > 0));
  if (promoteSlots(speculation, variables, false)) hoistInvariants(speculation);
  if (!isSingle && assumeInvariantQuotients(speculation)) reroll(speculation);
  assumeWholeChunks(speculation);
  countInclusiveRanges(speculation);
  countTwoTrips(speculation);
  const count = mark && takePrefix(speculation, mark);
  if (!isSingle) simplifyInnerLoops(speculation);
  hoistAll(speculation);
  const interrupt = ruleOutStops(speculation, isSingle);
  if (isSingle && interrupt === undefined) {
    simplifyControlFlow(speculation.fn);
    reroll(speculation);
  }
  hoistAll(speculation);
  sinkStores(speculation);
  // The write-backs on these ways are of no use: an interrupted loop goes on as if it had ended.
  for (const exit of interrupt === undefined ? [] : speculation.root.exits)
    if (exit !== finalExit(speculation.fn, speculation.root)) speculation.fn.redirect(exit, interrupt as Block, []);
  speculation.fn.removeUnreachableBlocks();
  for (const loop of speculation.loops()) ensurePreheader(speculation.fn, loop);
  splitEdge(speculation.fn, finalExit(speculation.fn, speculation.root) as Edge);
  verifyCanonical(speculation, interrupt);
  return { speculation, count, interrupt };
}

function simplifyInnerLoops(speculation: Speculation): void {
  rotateLoops(speculation);
  // Once a vectorized version is gone, the unrolled loop beside it has a plain start.
  if (assumeLargeSizes(speculation) && reroll(speculation)) assumeLargeSizes(speculation);
  hoistChoices(speculation);
  untangle(speculation);
}

function hoistAll(speculation: Speculation): void {
  const jump = speculation.preheaderTerminator();
  hoistArithmetic(speculation.fn, speculation.root, jump);
}

/** As a vector's `push` does when it is full. Those iterations are left to the original, which then comes back. */
function callsBetweenInnerLoops(fn: Func, root: Loop): boolean {
  const isOwn = ({ block }: Instruction): boolean => fn.get(loops).loopOf(block) === root;
  return root.children.length > 0 && instructionsOf(root).some((each) => isOwn(each) && objectionTo(fn, each));
}

/** What an array calls in order to grow is better cut off whole. */
function growsArray({ fn, root }: Speculation, call: Instruction): boolean {
  return fn.get(effects).of(call).mayDiverge && root.contains(call.block) && coldEdgeTo(fn, root, call) !== undefined;
}

function cutObjections(speculation: Speculation): void {
  const { fn, root } = speculation;
  const objections = checkShape(root).flatMap((instruction) => {
    const refusal = objectionTo(fn, instruction);
    const edge = refusal && coldEdgeTo(fn, root, instruction);
    if (refusal !== undefined && edge === undefined) throw refusal;
    return refusal === undefined ? [] : [{ refusal, edge: edge as Edge }];
  });
  if (objections.length === 0) return;
  cutColdEdges(speculation, new Set(objections.map(({ edge }) => edge)), objections[0].refusal);
  speculation.used.add("detours-in-guard");
}

function reroll(speculation: Speculation): boolean {
  const headers = new Set(
    speculation.loops().flatMap(({ children, header }) => (children.length === 0 ? [header] : [])),
  );
  if (rerollLoops(speculation.fn, ({ header }) => headers.has(header), REROLL_BUDGET) === 0) return false;
  speculation.used.add("rerolled");
  speculation.tidy();
  return true;
}

function verifyCanonical(speculation: Speculation, interrupt: Block | undefined): void {
  const { fn, root } = speculation;
  const global = instructionsOf(root).find(({ imm }) => imm.kind === "global");
  if (global !== undefined) throw new Refusal("side-effect", global);
  for (const loop of speculation.loops()) {
    const [exit, [entry, ...others]] = [finalExit(fn, loop), loop.entries];
    if (
      exit === undefined ||
      others.length > 0 ||
      entry.instruction.op.name !== "br" ||
      loop.exits.some((each) => each !== exit && each.target !== interrupt)
    )
      throw new InvariantError("a loop has not reached the canonical form");
  }
}
