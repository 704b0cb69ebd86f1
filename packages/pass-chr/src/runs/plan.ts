// Chooses, along one trace, the runs of conditions to merge. It edits nothing.

import type { VerbatimTerms } from "@reknit/analysis";
import { type Bias, type BranchBias, blockFrequency, branchBias, loops } from "@reknit/analysis";
import type { Func, Instruction } from "@reknit/ir-core";
import { countInstructions } from "../budget.js";
import { leastHotCount } from "../heat.js";
import type { Options } from "../options.js";
import type { RefusalCode } from "../reasons.js";
import { type Estimate, estimate, type Member } from "./cost.js";
import { factsFor } from "./facts.js";
import { Lookahead } from "./lookahead.js";
import type { Step, Trace } from "./traces.js";

const MAX_MEMBERS = 32;
const MAX_COPY = 600;
const MAX_TAIL = 40;
const MIN_GAIN = 0.75;
/** How many instructions may be copied to save one, in code that is known or likely to be hot, and in other code. */
const COPY_PER_GAIN = { hot: 40, other: 16 };

/** Conditions to be tested at once, just before the first of them. */
export interface Run extends Estimate {
  readonly kind: "run";
  /** From the step of the first member on. */
  readonly steps: readonly Step[];
  /** The last instruction to be copied. */
  readonly end: Instruction;
  readonly size: number;
  readonly reads: Lookahead["reads"];
  /** How often it is reached, or a guess at that. */
  readonly frequency: number;
}

export interface RefusedRun {
  readonly kind: "refused";
  readonly place: Instruction;
  readonly code: RefusalCode;
}

interface Gathered {
  readonly members: Member[];
  /** Why the first condition that is left out is. */
  obstacle: RefusalCode | undefined;
}

export class Planner {
  readonly #bias: BranchBias;

  /** `spent` holds the conditions in fallback code, whose weights no longer apply, and those that the budget refused. */
  constructor(
    private readonly fn: Func,
    private readonly options: Options,
    private readonly spent: ReadonlySet<Instruction>,
  ) {
    this.#bias = fn.get(branchBias);
  }

  /** Whether the function has enough biased conditions for any run. Most have none, and need no traces. */
  hasCandidates(): boolean {
    let wanted = this.options.mergeThreshold;
    for (const block of this.fn.blocks()) {
      for (let at = block.first; at !== undefined; at = at.next) {
        if ((at.isTerminator || at.weights !== undefined) && this.#biasOf(at) && --wanted === 0) return true;
      }
    }
    return false;
  }

  /** A run or a refusal for each biased condition that no earlier run covers. */
  plan(trace: Trace): (Run | RefusedRun)[] {
    const starts = trace.flatMap(({ block, isOnSpine }, step) =>
      isOnSpine ? block.instructions().flatMap((start) => (this.#biasOf(start) ? [{ start, step }] : [])) : [],
    );
    const plans: (Run | RefusedRun)[] = [];
    for (let index = 0; index < starts.length; index++) {
      const { start, step } = starts[index];
      const isAlone = starts.length - index < this.options.mergeThreshold;
      const plan = isAlone ? "alone" : this.#planFrom(trace, step, start);
      plans.push(typeof plan === "string" ? { kind: "refused", place: start, code: plan } : plan);
      if (typeof plan !== "string") while (starts[index].start !== plan.members.at(-1)?.instruction) index++;
    }
    const last = plans.findLast((plan) => plan.kind === "run");
    return plans.map((plan) => (plan === last ? this.#withTail(trace, last) : plan));
  }

  /** With its own way back to the loop's header, the fast path need not jump over the fallback. */
  #withTail(trace: Trace, run: Run): Run {
    const end = trace[trace.length - 1].block.terminator;
    const loop = this.fn.get(loops).loopOf(end.block);
    if (!end.edges.some(({ target }) => target === loop?.header)) return run;
    const tail = trace.slice(run.members[run.members.length - 1].step + 1);
    let size = countInstructions(tail.map(({ block }) => block));
    for (let at = run.end.next; at !== undefined; at = at.next) size++;
    return size > MAX_TAIL ? run : { ...run, steps: run.steps.concat(tail), end, size: run.size + size };
  }

  #biasOf(instruction: Instruction): Bias | undefined {
    const bias = this.#bias.of(instruction);
    if (bias === undefined || bias.source === "guard" || this.spent.has(instruction)) return undefined;
    return bias.probability >= this.options.biasThreshold ? bias : undefined;
  }

  #planFrom(trace: Trace, step: number, start: Instruction): Run | RefusalCode {
    const { fn, options } = this;
    const count = this.#bias.count(start.block);
    if (count !== undefined && count < leastHotCount(fn, options)) return "cold";
    const depth = fn.get(loops).loopOf(start.block)?.depth ?? 0;
    const isHinted = this.#bias.of(start)?.source === "hint";
    const isHot = count !== undefined || depth > 0 || isHinted;
    const copyPerGain = isHot ? COPY_PER_GAIN.hot : COPY_PER_GAIN.other;
    const lookahead = new Lookahead(fn, start);
    const { members, obstacle } = this.#gather(trace, step, start, lookahead);
    if (members.length < options.mergeThreshold || members[0].instruction !== start) return obstacle ?? "alone";

    const best = choose(lookahead.table, members, options, copyPerGain);
    if (typeof best === "string") return best === "not-cheaper" ? (obstacle ?? best) : best;
    const last = best.members[best.members.length - 1];
    const steps = trace.slice(step, last.step + 1);
    const frequency = fn.get(blockFrequency).of(start.block);
    return { kind: "run", ...best, steps, end: last.instruction, size: last.size, reads: lookahead.reads, frequency };
  }

  #gather(trace: Trace, first: number, start: Instruction, lookahead: Lookahead): Gathered {
    const gathered: Gathered = { members: [], obstacle: undefined };
    const place = { size: 0, step: first, reach: 1 };
    let joint = 1;
    for (; place.step < trace.length; place.step++) {
      const step = trace[place.step];
      if (place.step > first) lookahead.enter(step);
      if (place.step > first && step.isOnSpine) place.reach *= step.probability;
      for (let at = place.step === first ? start : step.block.first; at !== undefined; at = at.next) {
        if (++place.size > MAX_COPY || gathered.members.length === MAX_MEMBERS) return gathered;
        const bias = step.isOnSpine ? this.#biasOf(at) : undefined;
        const member = bias && this.#asMember(at, bias, place, lookahead);
        if (typeof member !== "object") {
          gathered.obstacle ??= member;
          lookahead.pass(at);
          continue;
        }
        joint *= member.probability;
        if (joint < this.options.jointThreshold) return { ...gathered, obstacle: "joint-probability" };
        gathered.members.push(member);
        // Behind the test this branch is certain, though the next step's probability still counts it.
        if (at.isTerminator) place.reach /= member.probability;
        else lookahead.passDecided(at, member.way);
      }
    }
    return gathered;
  }

  #asMember(
    instruction: Instruction,
    { index: way, probability }: Bias,
    place: Pick<Member, "size" | "step" | "reach">,
    lookahead: Lookahead,
  ): Member | RefusalCode {
    const { args, edges, block } = instruction;
    const { term: condition, obstacle, assumes, needs } = lookahead.forecast(args[args.length - 1]);
    if (obstacle !== undefined) return obstacle;
    const facts = factsFor(lookahead.table, instruction, condition, way);
    if (facts === undefined) return "not-cheaper";
    const loop = this.fn.get(loops).loopOf(block);
    const rejoins = edges.some(
      ({ index, target }) => index !== way && !this.#bias.isDeadEnd(target) && (loop?.contains(target) ?? true),
    );
    return { instruction, way, probability, rejoins, condition, facts, assumes, needs, ...place };
  }
}

/** Drops the members that cost more than they save, and then ends the run where it gains most. */
function choose(
  table: VerbatimTerms,
  candidates: readonly Member[],
  { mergeThreshold, force }: Options,
  copyPerGain: number,
): Estimate | RefusalCode {
  let members = candidates;
  let whole = estimate(table, members);
  while (whole === undefined && members.length > mergeThreshold) {
    members = members.slice(0, -1);
    whole = estimate(table, members);
  }
  if (whole === undefined) return "contradictory";
  if (force) return whole;

  for (const member of members.toReversed()) {
    if (whole.members.some(({ assumes }) => assumes.includes(member.instruction))) continue;
    const others = estimate(
      table,
      whole.members.filter((other) => other !== member),
    );
    if (others === undefined || others.members.length === 0 || others.gain <= whole.gain) continue;
    if (member === members[0]) return "not-cheaper";
    whole = others;
  }

  const worth = ({ gain, members: run }: Estimate): number => gain - run[run.length - 1].size / copyPerGain;
  const prefixes = whole.members
    .map((_, last, all) => (last + 1 < mergeThreshold ? undefined : estimate(table, all.slice(0, last + 1))))
    .filter((prefix): prefix is Estimate => prefix !== undefined && prefix.gain >= MIN_GAIN);
  if (prefixes.length === 0) return "not-cheaper";
  const best = prefixes.reduce((a, b) => (worth(b) > worth(a) ? b : a));
  return worth(best) > 0 ? best : "too-much-code";
}
