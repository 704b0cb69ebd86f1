// Turns the fast version of a loop into one without checks. It edits as it goes, because each stage must see the work
// of the one before; the caller takes everything back if it is refused.
import { type Condition, conditions } from "@reknit/analysis";
import type { Edge, Instruction } from "@reknit/ir-core";
import { removeRedundantParams, takeEdge } from "@reknit/transform";
import type { Options } from "../options.js";
import type { RefusalCode } from "../reasons.js";
import { hoistBounds, rangesOf, storesIn } from "./bounds.js";
import { findChecks, isForeseeable, otherEdge, sliceOf } from "./checks.js";
import { withoutDivisions } from "./divisions.js";
import type { FastLoop } from "./fast-loop.js";
import { forwardGlobals } from "./globals.js";
import { Iterations } from "./iterations.js";
import { removeOverwritten, repeatedStores } from "./overwritten.js";
import { sealInputs, threadFlags } from "./prepare.js";
import { joinRanges } from "./ranges.js";

/** The instructions saved by a check that goes, by one that no longer loads its bound, and by an inlined accessor. */
export const SAVED = { check: 2, load: 2, call: 12 } as const;
const MAX_RANGE_PAIRS = 64;

/** What an attempt may count on. A refusal says which of them to do without. */
export interface Ambition {
  /** That branches whose rare arm comes back into the loop will all be decided, so those arms can be ignored. */
  readonly cutsArms: boolean;
  /** That no store changes the pointers and lengths that the loop loads. */
  readonly hoistsLoads: boolean;
}

export type Outcome =
  | { readonly kind: "specialized"; readonly removed: number; readonly loads: number }
  | { readonly kind: "refused"; readonly code: RefusalCode; readonly next?: Ambition };

export function specialize(fast: FastLoop, ambition: Ambition, { biasThreshold, force }: Options): Outcome {
  const { fn } = fast;
  // Inlining may have shown that the loop never repeats.
  if (!fast.exists) return { kind: "refused", code: "loop-shape" };
  threadFlags(fast);
  removeRedundantParams(fn);
  if (!fast.exists) return { kind: "refused", code: "loop-shape" };
  const cut = ambition.cutsArms ? cutRareArms(fast, biasThreshold) : [];
  const withoutCuts: Outcome = { kind: "refused", code: "loop-bounds-unknown", next: { ...ambition, cutsArms: false } };
  if (!fast.exists) return withoutCuts;
  sealInputs(fast);
  if (forwardGlobals(fast)) removeRedundantParams(fn);
  const checks = findChecks(fn, fast.loop, biasThreshold);
  const stores = storesIn(fast);
  const reloads = checks
    .flatMap(({ instruction }) => [...sliceOf(fast.loop, instruction.args)])
    .filter(({ op }) => !op.pure);
  const loads = hoistBounds(fast, ambition.hoistsLoads && reloads.length > 0 ? stores : undefined);

  const iterations = new Iterations(fn, fast.loop);
  const unchanged = loads.length === 0 ? conditions.always : keepsLoads(fast, iterations, loads, stores ?? [], checks);
  const withoutLoads: Outcome = {
    kind: "refused",
    code: "loop-stores-unknown",
    next: { ...ambition, hoistsLoads: false },
  };
  if (unchanged === conditions.never) return withoutLoads;
  const decided = checks
    .map((check) => ({ check, when: iterations.alwaysTaken(check) }))
    .filter(({ when }) => when !== conditions.never);
  if (!cut.every((edge) => decided.some(({ check }) => check === edge))) return withoutCuts;
  if (decided.length === 0 && !reloads.some((load) => loads.includes(load))) {
    return { kind: "refused", code: stores === undefined && reloads.length > 0 ? "loop-calls" : "loop-bounds-unknown" };
  }

  const runs = (edges: readonly Edge[]): number =>
    edges.reduce((sum, { block }) => sum + iterations.frequency(block), 0);
  const saved =
    SAVED.check * runs(decided.map(({ check }) => check)) + (loads.length > 0 ? SAVED.load * runs(checks) : 0);
  const slots = repeatedStores(fast.loop, stores ?? []);
  const needs = [unchanged, ...decided.map(({ when }) => when), ...rangesOf(fast, slots).map(conditions.inBounds)];
  if (!fast.require(withoutDivisions(conditions.all(needs)))) {
    return loads.length > 0 ? withoutLoads : cut.length > 0 ? withoutCuts : { kind: "refused", code: "contradictory" };
  }
  // About a third of the guard's instructions are constants, which cost nothing.
  if (!force && saved < (fast.prologueSize * 2) / 3) return { kind: "refused", code: "loop-too-short" };
  for (const { check } of decided) takeEdge(fn, check);
  if (fast.exists) removeOverwritten(fn, fast.loop.blocks(), new Set(slots));
  return { kind: "specialized", removed: decided.length, loads: loads.length };
}

/** Makes dead ends of the rare arms that come back, and returns the edges that must then be proved to be taken. */
function cutRareArms(fast: FastLoop, biasThreshold: number): Edge[] {
  const { fn, loop } = fast;
  const cut = findChecks(fn, loop, biasThreshold).filter(
    (check) => loop.contains(otherEdge(check).target) && isForeseeable(fn, loop, check.instruction.args[0]),
  );
  if (cut.length === 0) return cut;
  const nowhere = fn.addBlock();
  fn.atEnd(nowhere).unreachable();
  for (const check of cut) fn.redirect(otherEdge(check), nowhere, []);
  removeRedundantParams(fn);
  return cut.filter(({ instruction }) => !instruction.isRemoved);
}

/**
 * That no store touches what was hoisted. The stores' ranges rest on the hoisted values in turn, which is sound: those
 * are right until the first store that changes one, and so that store, too, is within its range.
 */
function keepsLoads(
  fast: FastLoop,
  iterations: Iterations,
  loads: readonly Instruction[],
  stores: readonly Instruction[],
  checks: readonly Edge[],
): Condition {
  const footprints = stores.flatMap((store) => iterations.footprint(store, checks) ?? []);
  if (footprints.length < stores.length) return conditions.never;
  const [read, written] = [rangesOf(fast, loads), joinRanges(footprints.map(({ range }) => range))];
  if (read.length * written.length > MAX_RANGE_PAIRS) return conditions.never;
  const apart = read.flatMap((load) => written.map((store) => conditions.apart(load, store)));
  return conditions.all([...footprints.map(({ when }) => when), ...apart]);
}
