// Takes each nest of a function through some loop passes, outermost first. However many change it, a nest gets one
// legality check, one guard, one fallback and one code generation.
import {
  blockFrequency,
  branchBias,
  type Condition,
  conditions,
  estimateBytes,
  type Loop,
  loops,
  type Polynomial,
} from "@reknit/analysis";
import type { Func, FunctionContext, OptionSchema, Reason } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { checkContents } from "./canonicalize/canonicalize.js";
import { capabilitiesOf } from "./capabilities.js";
import { generate } from "./codegen/generate.js";
import { breakEven } from "./cost/break-even.js";
import { CostModel } from "./cost/cost.js";
import type { LoopContext, LoopPassDefinition } from "./loop-pass.js";
import { buildModel, type Model } from "./model/build.js";
import { printNest } from "./model/print.js";
import { orRefusal, Refusal } from "./refusal.js";
import { type Plan, planFor, promotedIn } from "./schedule/plan.js";
import { originalSchedule, type Schedule, verifySchedule } from "./schedule/schedule.js";
import { mayStartOver } from "./version/head-start.js";
import type { Speculation } from "./version/speculation.js";
import { splice } from "./version/splice.js";

export interface Member {
  readonly definition: LoopPassDefinition<OptionSchema>;
  readonly context: FunctionContext;
  /** Blames it for what `work` throws. */
  run<Result>(work: () => Result): Result;
}

/** What one pass has made of a nest. */
interface Change {
  readonly member: Member;
  readonly schedule: Schedule;
  readonly reasons: readonly Reason[];
  readonly sizes: readonly Condition[];
  readonly headStart: number;
}

/** What all the passes have made of one model. Without a change there is no plan. */
interface Outcome {
  readonly model: Model;
  readonly cost: CostModel;
  readonly changes: readonly Change[];
  readonly plan: Plan | undefined;
  readonly misses: readonly (readonly [Member, Reason])[];
}

export function runLoopPasses(fn: Func, members: readonly Member[]): void {
  const done: Speculation[] = [];
  const pending = fn.get(loops).roots.toReversed();
  for (let loop = pending.pop(); loop !== undefined; loop = pending.pop()) {
    const speculation = new NestRun(fn, loop, members).run();
    if (speculation !== undefined) done.push(speculation);
    else if (!fn.get(branchBias).isFallback(loop.header)) pending.push(...loop.children.toReversed());
  }
  splice(fn, done);
  if (done.length > 0) cleanUp(fn);
  for (const { definition, context, run } of members) run(() => definition.afterLoops?.(fn, context));
}

class NestRun {
  /** Those that are to hear of a refusal. */
  #concerned: readonly Member[] = [];
  /** Those whose refusal from an earlier run stands. */
  readonly #passedOver = new Set<Member>();
  /** The bytes that passes have asked for themselves. Those of a schedule that was dropped go to the one that stands. */
  #granted = 0;

  constructor(
    private readonly fn: Func,
    private readonly loop: Loop,
    private readonly members: readonly Member[],
  ) {}

  run(): Speculation | undefined {
    const result = orRefusal(() => this.#transform());
    if (!(result instanceof Refusal)) return result;
    for (const { context } of this.#concerned)
      context.missed(this.loop, { code: result.code, message: result.message });
    return undefined;
  }

  #transform(): Speculation | undefined {
    const { fn, loop } = this;
    const wanting = this.members.filter((member) => {
      const { definition, context, run } = member;
      const answer = run(() => orRefusal(() => definition.screen?.(loop, fn, context.options) ?? true));
      const earlier = answer === true ? context.earlierRefusal(loop) : undefined;
      if (earlier !== undefined) this.#passedOver.add(member);
      return this.#accepts(member, earlier ?? answer);
    });
    this.#concerned = wanting;
    if (wanting.length === 0) return undefined;
    if (fn.get(branchBias).isFallback(loop.header)) throw new Refusal("already-versioned");
    checkContents(fn, loop);
    // An option `force` is for tests, whose nests are tiny.
    const isForced = wanting.some(({ context }) => context.options.force === true);
    if (!isForced && !this.#mayBeGranted()) throw new Refusal("growth-budget");
    const first = this.#schedule(buildModel(fn, loop), wanting, isForced);
    const other = orRefusal(() => first.model.withRecurrences());
    const second =
      other === undefined || other instanceof Refusal ? undefined : this.#schedule(other, wanting, isForced);
    const cyclesOf = ({ plan, cost }: Outcome): number => (plan ? cost.estimate(plan.schedule, plan).cycles : Infinity);
    const { model, cost, changes, plan, misses } = second && cyclesOf(second) < cyclesOf(first) ? second : first;
    for (const [member, reason] of misses) this.#accepts(member, reason);
    this.#concerned = changes.map(({ member }) => member);
    if (plan === undefined) return undefined;

    const { speculation } = model.draft.iterations;
    for (const condition of changes.flatMap(({ sizes }) => sizes))
      speculation.oblige({ kind: "size", condition: inLimits(model, condition) });
    if (loop.children.length === 0 && mayStartOver(fn, loop))
      speculation.headStart = Math.max(...changes.map(({ headStart }) => headStart));
    const capabilities = capabilitiesOf(plan);
    generate(plan);
    const [{ context }] = this.#concerned;
    const headStartBytes = speculation.headStart > 0 ? estimateBytes(loop.blocks()) : 0;
    const request = {
      bytes: Math.max(1, estimateBytes(speculation.fn.blocks()) + headStartBytes - this.#granted),
      gain: this.#gain(plan, cost),
      place: loop,
    };
    if (!isForced && !context.requestGrowth(request)) throw new Refusal("growth-budget");
    for (const [position, { member, schedule, reasons }] of changes.entries()) {
      const own = reasons.length > 0 ? reasons : [{ code: "rescheduled", message: "the nest runs in a new order" }];
      for (const reason of position === 0 ? [...own, ...capabilities] : own) member.context.applied(loop, reason);
      member.context.show(() => printNest(model, schedule));
    }
    return speculation;
  }

  #accepts({ context }: Member, answer: boolean | Reason | undefined): boolean {
    if (typeof answer === "object") context.missed(this.loop, { code: answer.code, message: answer.message });
    return answer === true;
  }

  /** Gives each pass its turn. */
  #schedule(model: Model, wanting: readonly Member[], isForced: boolean): Outcome {
    const cost = new CostModel(model, originalSchedule(model), isForced);
    const misses: [Member, Reason][] = [];
    let changes: readonly Change[] = [];
    for (const member of this.members) {
      // One that its screen has turned away may still like what another has made of the nest.
      const isDue = wanting.includes(member) || (changes.length > 0 && !this.#passedOver.has(member));
      const answer = isDue ? this.#offer(member, model, cost, changes) : changes;
      if ("code" in answer) misses.push([member, answer]);
      else changes = answer;
    }
    const plan =
      changes.length === 0 ? undefined : orRefusal(() => planFor(model, changes[changes.length - 1].schedule));
    if (!(plan instanceof Refusal)) return { model, cost, changes, plan, misses };
    for (const { member } of changes) misses.push([member, plan]);
    return { model, cost, changes: [], plan: undefined, misses };
  }

  /** Gives the changes that stand once the pass has had its turn, or why it has made none. */
  #offer(member: Member, model: Model, cost: CostModel, earlier: readonly Change[]): readonly Change[] | Reason {
    const { original } = cost;
    const schedule = earlier.at(-1)?.schedule ?? original;
    let kept = earlier;
    const { options, goal } = member.context;
    const [reasons, sizes]: [Reason[], Condition[]] = [[], []];
    let headStart = 0;
    const context: LoopContext<typeof options> = {
      ...{ options, goal, schedule, original, fn: this.fn },
      tripsOf: (dimension) => profiledTrips(model, dimension) ?? cost.tripsOf(dimension),
      estimate: (each) => cost.estimate(each),
      check: (each) =>
        orRefusal(() => {
          const plan = planFor(model, each);
          const lanes = new Map([...plan.vectors].map(([statement, vector]) => [statement, vector.lanes]));
          return { ...cost.estimate(each, plan), promoted: promotedIn(plan), lanes };
        }),
      affords: (bytes, cycles) => {
        const isGranted = member.context.requestGrowth({ bytes, gain: cycles * this.#heat() });
        if (isGranted) this.#granted += bytes;
        return isGranted;
      },
      whenItPays: (each) => breakEven(cost, planFor(model, each)),
      runOnlyIf: (condition) => sizes.push(condition),
      giveHeadStart: (trips) => {
        headStart = trips;
      },
      applied: (reason) => reasons.push(reason),
      startOver: () => {
        kept = [];
      },
    };
    const answer = member.run(() =>
      orRefusal(() => {
        const own = member.definition.runNest(model, context);
        if (own !== undefined && "kind" in own) verifySchedule(model, own);
        return own;
      }),
    );
    if (answer !== undefined && "kind" in answer)
      return answer === schedule ? earlier : [...kept, { member, schedule: answer, reasons, sizes, headStart }];
    return answer ?? earlier;
  }

  /** By the least that a second version could cost, and the most that it could save. */
  #mayBeGranted(): boolean {
    const bytes = estimateBytes(this.loop.blocks());
    return this.#concerned[0].context.mayGrow({ bytes, gain: MOST_CYCLES_PER_BYTE * bytes * this.#heat() });
  }

  #heat(): number {
    const frequency = this.fn.get(blockFrequency);
    return this.loop.blocks().reduce((most, block) => Math.max(most, frequency.of(block)), 0);
  }

  /** The cycles saved in one iteration, times how often the hottest block runs. */
  #gain(plan: Plan, cost: CostModel): number {
    const { dimensions } = plan.model;
    const iterations = Math.max(
      ...dimensions.map(({ path }) => path.reduce((product, each) => product * cost.tripsOf(each), 1)),
    );
    const saved = Math.max(
      1,
      (cost.estimate(cost.original).cycles - cost.estimate(plan.schedule, plan).cycles) / iterations,
    );
    return MISS_FACTOR * saved * this.#heat();
  }
}

/** The cost model's cycles are the least that an iteration could take. */
const MISS_FACTOR = 2;
const MOST_CYCLES_PER_BYTE = 0.5;

/** For the outermost loop, whose counts no edit has disturbed. */
function profiledTrips({ draft, count }: Model, dimension: Model["dimensions"][number]): number | undefined {
  const { outer, original, fn } = draft.iterations.speculation;
  const iterations = outer.get(branchBias).count(original.header);
  if (dimension.path.length > 1 || iterations === undefined || !fn.entryCount) return undefined;
  const copies = count === undefined ? 1 : Number(dimension.last.plus(1).terms[0].coefficient);
  return (copies * iterations) / fn.entryCount;
}

/** A size is asked of each limit of the count, so that one test comes before the count is even computed. */
function inLimits({ count, draft }: Model, condition: Condition): Condition {
  const definition = count && draft.iterations.speculation.parameters.definitionOf(count);
  if (definition?.kind !== "least") return condition;
  const at = (limit: Polynomial): Condition =>
    conditions.map(condition, (of) =>
      of.substitute((atom) => (atom.kind === "value" && atom.value === count ? limit : undefined)),
    );
  return conditions.all(definition.of.map(at));
}
