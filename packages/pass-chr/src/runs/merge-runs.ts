import { branchBias, subterms } from "@reknit/analysis";
import type { Block, Func, Instruction, Reason } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import type { Budget } from "../budget.js";
import type { Context, Options } from "../options.js";
import { refusal } from "../reasons.js";
import { Planner, type RefusedRun, type Run } from "./plan.js";
import { rewriteRuns } from "./rewrite.js";
import { findTraces, type Trace, traceFrom } from "./traces.js";

/** Merges runs of biased conditions. Later rounds find the runs that lay inside those of earlier ones. */
export function mergeRuns(fn: Func, context: Context, budget: Budget): void {
  const { options } = context;
  const spent = new Set<Instruction>();
  const unpaid: RefusedRun[] = [];
  for (let round = 0; round < options.dupThreshold; round++) {
    const planner = new Planner(fn, options, spent);
    const traces = planner.hasCandidates() ? findTraces(fn, options.biasThreshold) : [];
    const plans = new Map(traces.map((trace) => [trace, planner.plan(trace)]));
    const { runs, refusals, tooDear } = admit(plans, budget);
    // Asked for again, they would take the place of whatever a higher price has freed.
    for (const { members } of tooDear) {
      unpaid.push({ kind: "refused", place: members[0].instruction, code: "growth-budget" });
      for (const { instruction } of members) spent.add(instruction);
    }
    if (runs.length === 0 || round === options.dupThreshold - 1)
      explain(fn, context, refusals.concat(unpaid), round + runs.length);
    if (runs.length === 0) return;
    for (const run of runs) context.applied(run.members[0].instruction, describe(run));
    for (const instruction of rewriteRuns(fn, runs)) spent.add(instruction);
    // Engines number values themselves, and a comparison shared with the fallback would need a local.
    cleanUp(fn, { numberValues: false });
  }
}

/** Whether these branches, on the way from `start`, would all fold into one single comparison. */
export function foldIntoOne(fn: Func, options: Options, start: Block, branches: readonly Instruction[]): boolean {
  const plans = new Planner(fn, options, new Set()).plan(traceFrom(fn, start, options.biasThreshold));
  const covers = ({ members }: Run): boolean =>
    branches.every((branch) => members.some(({ instruction }) => instruction === branch));
  return plans.some((plan) => plan.kind === "run" && plan.terms.length === 1 && covers(plan));
}

/** Takes the runs that save most for their size, as far as the budget goes. One that overlaps another must wait. */
function admit(
  plans: ReadonlyMap<Trace, readonly (Run | RefusedRun)[]>,
  budget: Budget,
): { runs: Run[]; refusals: RefusedRun[]; tooDear: Run[] } {
  const all = [...plans].flatMap(([trace, list]) => list.map((plan) => ({ trace, plan })));
  const refusals = all.map(({ plan }) => plan).filter((plan) => plan.kind === "refused");
  const value = ({ gain, frequency, size }: Run): number => (gain * frequency) / size;
  const candidates = all.flatMap(({ trace, plan }) => (plan.kind === "run" ? [{ trace, run: plan }] : []));
  const owners = new Map<Block, Trace>();
  const admitted = new Set<Run>();
  const tooDear: Run[] = [];
  for (const { trace, run } of candidates.toSorted((a, b) => value(b.run) - value(a.run))) {
    if (run.steps.some(({ block }) => (owners.get(block) ?? trace) !== trace)) continue;
    if (!budget.spend(run.size, run.gain * run.frequency)) {
      tooDear.push(run);
      continue;
    }
    admitted.add(run);
    for (const { block } of run.steps) owners.set(block, trace);
  }
  return { runs: candidates.map(({ run }) => run).filter((run) => admitted.has(run)), refusals, tooDear };
}

/** The code names the rarest thing that the run holds. */
function describe({ members, terms, joint }: Run): Reason {
  const hasTable = members.some(({ instruction }) => instruction.op.name === "br_table");
  const hasSelect = members.some(({ instruction }) => instruction.op.category === "select");
  const parts = subterms(members.map(({ condition }) => condition));
  const readsEarly = [...parts].some((part) => part.kind === "apply" && part.op.reads.length > 0);
  const kind = hasTable ? "tables" : readsEarly ? "reads" : hasSelect ? "selects" : "branches";
  const tests = terms.length === 1 ? "one test" : `${terms.length} tests`;
  const odds = `expected to pass ${(joint * 100).toFixed(1)}% of the time`;
  return { code: `merged-${kind}`, message: `merged ${members.length} conditions into ${tests}, ${odds}` };
}

function explain(fn: Func, context: Context, refusals: readonly RefusedRun[], merges: number): void {
  // Nearly every loop's own test is biased and alone, which is worth saying only if there is nothing else to say.
  const telling = refusals.filter(({ code }) => code !== "alone" && code !== "cold");
  const reported = telling.length > 0 || merges > 0 ? telling : refusals.slice(0, 1);
  for (const { place, code } of reported) context.missed(place, refusal(code));
  if (merges > 0 || refusals.length > 0) return;
  const branches = fn.blocks().filter(({ terminator }) => !terminator.op.calls && terminator.edges.length > 1);
  if (branches.length < context.options.mergeThreshold) return;
  const bias = fn.get(branchBias);
  const known = branches.flatMap(({ terminator }) => (terminator.isGuard ? [] : (bias.of(terminator) ?? [])));
  const isBiased = known.some(({ probability }) => probability >= context.options.biasThreshold);
  const code = isBiased ? "alone" : known.length > 0 ? "unbiased" : "no-bias-known";
  context.missed(branches[0].terminator, refusal(code));
}
