// Chooses which groups of stores of a run become vectors, by what the whole would cost.
import { type Func, type Instruction, type Operator, operatorFor, type Reason } from "@reknit/ir-core";
import { Bundler } from "./bundles.js";
import { scalarCycles, vectorCycles } from "./costs.js";
import { bytesOf, findGroups, type Group } from "./groups.js";
import { type Checks, checksFor } from "./legality.js";
import { reasons } from "./reasons.js";
import { inputPositions, type Region, regionOf, spanOf } from "./region.js";
import type { Run } from "./runs.js";
import { countStalls } from "./stalls.js";
import { findMatrices, type Matrix } from "./transpose.js";
import { laneOf, type Vector, vector, vectorsUnder, type Width } from "./vector.js";

export interface Plan extends Region, Checks {
  readonly isGuarded: boolean;
  /** The cycles that one execution saves. */
  readonly gain: number;
}

export interface Planning {
  readonly fn: Func;
  readonly isForced: boolean;
  /** Whether to search beyond the first plan. A remark that SIMD would help is not worth that time. */
  readonly isThorough: boolean;
  /** True of the instructions that come before the run, in an order where dominators are first. */
  isEarlier(instruction: Instruction): boolean;
}

/** Estimates are rough, so a plan must save this many cycles, and this share of the scalar ones. */
const LEAST_GAIN = 2;
const LEAST_SHARE = 0.2;
const STALL_CYCLES = 12;
const GUARD_CYCLES = 2;
const CHECK_CYCLES = 1.3;
const EXTRACT_CYCLES = 1;
/** How many instructions may lie between the code of two stores that share a guard. */
const MAX_GAP = 12;
const MAX_TRANSPOSITIONS = 2;
const MAX_MATRICES = 8;
/** Each round weighs every group once. */
const MAX_ROUNDS = 3;
const MAX_GROUPS_TO_WEIGH = 16;

type Verdict =
  | { readonly plan: Plan; readonly margin: number }
  | { readonly plan?: undefined; readonly margin: number; readonly reason: Reason };

/** A bound from the operators alone, which spares most code the analysis of its addresses. */
export function mayPay(instructions: readonly Instruction[]): boolean {
  const seen = new Set<Operator>();
  let [saved, repeatsStore] = [0, false];
  for (const instruction of instructions) {
    const { op } = instruction;
    if (!seen.has(op)) seen.add(op);
    else {
      saved += scalarCycles(instruction);
      repeatsStore ||= op.category === "store";
    }
  }
  return repeatsStore && saved > LEAST_GAIN + 1;
}

/** Plans for parts of the run that do not overlap, in order, or why there is none. No plans if no stores are adjacent. */
export function planRun(run: Run, planning: Planning): Plan[] | Reason {
  const groups = findGroups(run, "store");
  if (groups.length === 0) return [];
  if (run.memory.shared) return reasons.sharedMemory;
  const { isForced, isThorough } = planning;
  const bundler = new Bundler(run, { isForced });
  const plain = planGroups(run, groups, bundler, planning);
  const matrices = isThorough && bundler.unlike.length >= 4 ? probeForMatrices(run, groups) : [];
  if (matrices.length === 0) return plain;
  const transposed = planGroups(run, groups, new Bundler(run, { isForced, matrices }), planning);
  const gainOf = (found: Plan[] | Reason): number =>
    Array.isArray(found) ? sum(found, ({ gain }) => gain) : -Infinity;
  return gainOf(transposed) > (isForced ? -Infinity : gainOf(plain)) ? transposed : plain;
}

function planGroups(run: Run, groups: readonly Group[], bundler: Bundler, planning: Planning): Plan[] | Reason {
  const stores = groups.map((group) => storeOf(group, bundler));
  const verdicts = clusters(run, stores).map((cluster) => choose(run, cluster, planning));
  const plans = verdicts.flatMap(({ plan }) => plan ?? []);
  const [first] = verdicts;
  if (plans.length > 0 || first.plan !== undefined) return plans;
  // Any two fields of a record are adjacent, which is not worth a remark.
  return first.reason === reasons.unlikeLanes && groups.every(({ length }) => length < 4) ? [] : first.reason;
}

/** The columns of one matrix may lead up to the rows of another. */
function probeForMatrices(run: Run, groups: readonly Group[]): Matrix[] {
  const matrices: Matrix[] = [];
  for (let round = 0; round < MAX_TRANSPOSITIONS; round++) {
    const probe = new Bundler(run, { isForced: false, isProbe: true, matrices });
    for (const group of groups) storeOf(group, probe);
    const found = findMatrices(run, probe.unlike).slice(0, MAX_MATRICES);
    if (found.length === 0) break;
    matrices.push(...found);
  }
  return matrices;
}

function sum<Item>(items: Iterable<Item>, cost: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += cost(item);
  return total;
}

function storeOf(group: Group, bundler: Bundler): Vector {
  const value = bundler.bundle(
    group.map(({ instruction }) => laneOf(instruction.args[1])),
    group[0].size as Width,
  );
  const bytes = bytesOf(group);
  const op = operatorFor("v128", bytes === 16 ? "store" : `store${8 * bytes}_lane`);
  return { ...vector(op, [value]), group, replaces: group.map(({ instruction }) => instruction) };
}

/** Stores whose code overlaps must be planned together, and those whose code is close should share a guard. */
function clusters(run: Run, stores: readonly Vector[]): Vector[][] {
  const spans = stores.map((store) => {
    const vectors = vectorsUnder([store]);
    const { start, end } = spanOf(run, vectors);
    // A bundle may reach through a conversion for a scalar that another plan would think unused.
    return { store, start: Math.min(start, ...inputPositions(run, vectors)), end };
  });
  spans.sort((a, b) => a.start - b.start);
  const found: Vector[][] = [];
  let last = -Infinity;
  for (const { store, start, end } of spans) {
    if (start > last + MAX_GAP) found.push([]);
    found[found.length - 1].push(store);
    last = Math.max(last, end);
  }
  return found;
}

/** Starts from all the stores, and drops those that the rest do better without. */
function choose(run: Run, all: readonly Vector[], planning: Planning): Verdict {
  let stores = all;
  let best = weigh(run, stores, planning);
  for (let round = 0; planning.isThorough && round < MAX_ROUNDS && stores.length <= MAX_GROUPS_TO_WEIGH; round++) {
    const before = stores;
    for (const dropped of before) {
      if (stores.length === 1 || (planning.isForced && best.plan !== undefined)) return best;
      const rest = stores.filter((store) => store !== dropped);
      const verdict = weigh(run, rest, planning);
      if (verdict.margin > best.margin || best.margin === -Infinity) [stores, best] = [rest, verdict];
    }
    if (stores === before) break;
  }
  return best;
}

function weigh(run: Run, stores: readonly Vector[], { fn, isForced, isEarlier }: Planning): Verdict {
  const region = regionOf(run, stores);
  const scalar = sum(region.instructions, scalarCycles);
  const extracts = sum(region.results.values(), (lane) => (lane === undefined ? 0 : EXTRACT_CYCLES));
  const saved = scalar - sum(region.kept, scalarCycles);
  const least = Math.max(LEAST_GAIN, LEAST_SHARE * saved);
  let gain = saved - sum(region.vectors, vectorCycles) - extracts;
  const fallsShort = (): boolean => gain < least && !isForced;
  if (fallsShort()) return { margin: gain - least, reason: reasons.unlikeLanes };
  gain -= STALL_CYCLES * countStalls(fn, region);
  if (fallsShort()) return { margin: gain - least, reason: reasons.stall };
  const checks = checksFor(fn, region, isEarlier);
  if (checks === undefined) return { margin: -Infinity, reason: reasons.dependence };
  const checkCount = checks.inBounds.size + checks.clashes.length;
  if (checkCount > 0) gain -= GUARD_CYCLES + CHECK_CYCLES * checkCount;
  if (fallsShort()) return { margin: gain - least, reason: reasons.costlyGuard };
  return { margin: gain - least, plan: { ...region, ...checks, isGuarded: checkCount > 0, gain } };
}
