// Vectorizes straight-line code: stores to adjacent places, and the like operations that compute what they store.
import { blockFrequency, branchBias, callGraphOf, induction, loops, reversePostorder } from "@reknit/analysis";
import { type Block, type Func, type Instruction, overBudget, type Reason } from "@reknit/ir-core";
import { removeDeadCode } from "@reknit/transform";
import type { Context } from "../options.js";
import { isWorthALook } from "../survey.js";
import { mayPay, type Plan, planRun } from "./plan.js";
import { reasons } from "./reasons.js";
import { rewrite } from "./rewrite.js";
import { findRuns } from "./runs.js";

/** Without a profile, code that is thought to run in fewer calls than this is left alone. */
const LEAST_FREQUENCY = 0.01;
/** Vectors enlarge a frame, which may cost a recursive function a call to its own loops, or the other passes. */
const LEAST_RECURSIVE_GAIN = 20;
const BYTES_PER_INSTRUCTION = 5;
const BYTES_PER_CHECK = 16;

export function vectorizeStraightLine(fn: Func, context: Context): void {
  const plans = findPlans(fn, context);
  // A plan may name the results of those before it, which are replaced in all that has been written by then.
  for (const plan of plans.toReversed()) rewrite(fn, plan);
  if (plans.length > 0) removeDeadCode(fn);
}

function findPlans(fn: Func, context: Context): Plan[] {
  const isAllowed = fn.module.allows("simd128");
  // Fewer than four stores seldom pay, so a mere remark does not look at them.
  const hasSeveralStores = (block: Block): boolean => hasStores(block, isAllowed ? 2 : 4);
  if (!isWorthALook(fn) || !fn.blocks().some(hasSeveralStores)) return [];
  const isForced = context.options.force;
  const earlier = new Uint8Array(fn.instructionIdBound);
  const planning = { fn, isForced, isThorough: isAllowed, isEarlier: ({ id }: Instruction) => earlier[id] === 1 };
  const plans: Plan[] = [];
  for (const block of fn.get(reversePostorder)) {
    let passed = block.first;
    const passUpTo = (end: Instruction | undefined): void => {
      for (; passed !== undefined && passed !== end; passed = passed.next) earlier[passed.id] = 1;
    };
    const isWanted =
      hasSeveralStores(block) && !fn.get(branchBias).isFallback(block) && (isForced || isWarm(fn, block, context));
    for (const run of isWanted ? findRuns(block, fn.get(induction), (run) => isForced || mayPay(run)) : []) {
      passUpTo(run.instructions[0]);
      const found = planRun(run, planning);
      if (!Array.isArray(found)) {
        if (isAllowed) context.missed([...run.accesses.keys()][0], found);
        continue;
      }
      for (const plan of found) {
        const refusal = refusalOf(fn, plan, context);
        const [place] = plan.instructions;
        if (refusal === undefined) {
          context.applied(place, plan.isGuarded ? reasons.guarded : reasons.proved);
          plans.push(plan);
        } else if (isAllowed || refusal === reasons.needsSimd) context.missed(place, refusal);
      }
    }
    passUpTo(undefined);
  }
  return plans;
}

function hasStores(block: Block, least: number): boolean {
  let count = 0;
  for (let at = block.first; at !== undefined && count < least; at = at.next) if (at.op.category === "store") count++;
  return count === least;
}

function isWarm(fn: Func, block: Block, { goal }: Context): boolean {
  if (goal === "size" || fn.get(branchBias).isDeadEnd(block)) return false;
  if (isRemainder(fn, block)) return false;
  return fn.get(blockFrequency).of(block) > (fn.entryCount === undefined ? LEAST_FREQUENCY : 1);
}

/** A loop that has a vector version runs only a few iterations, or on data that failed the same tests. */
function isRemainder(fn: Func, block: Block): boolean {
  const entries = fn.get(loops).loopOf(block)?.entries ?? [];
  const ways = entries.flatMap((edge) => (edge.instruction.op.name === "br" ? edge.block.incoming : [edge]));
  return ways.some(({ instruction, index }) => instruction.isGuard && index === 1);
}

function refusalOf(fn: Func, plan: Plan, context: Context): Reason | undefined {
  const { force } = context.options;
  if (!force && plan.gain < LEAST_RECURSIVE_GAIN && callGraphOf(fn.module).mayRecur(fn.handle))
    return reasons.recursive;
  if (!fn.module.allows("simd128")) return reasons.needsSimd;
  return force || !plan.isGuarded || isGranted(fn, plan, context) ? undefined : overBudget;
}

function isGranted(fn: Func, plan: Plan, context: Context): boolean {
  const { vectors, kept, results, inBounds, clashes, gain, instructions } = plan;
  const bytes =
    BYTES_PER_INSTRUCTION * (vectors.length + kept.size + results.size) +
    BYTES_PER_CHECK * (inBounds.size + clashes.length);
  return context.requestGrowth({ bytes, gain: gain * fn.get(blockFrequency).of(instructions[0].block) });
}
