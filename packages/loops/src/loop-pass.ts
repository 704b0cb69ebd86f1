// What the author of a loop pass sees.

import type { Condition, Loop } from "@reknit/analysis";
import {
  definePass,
  type Func,
  type FunctionContext,
  type Goal,
  type OptionSchema,
  type OptionValues,
  type PassDefinition,
  type PassFactory,
  type Reason,
} from "@reknit/ir-core";
import type { LaneEstimate } from "./codegen/lanes/lanes.js";
import type { Estimate } from "./cost/cost.js";
import type { Dimension, Nest, Reference, Statement } from "./model/nest.js";
import { runLoopPasses } from "./pipeline.js";
import type { Refusal } from "./refusal.js";
import type { Schedule } from "./schedule/schedule.js";

export interface LoopContext<Options> {
  readonly options: Options;
  readonly goal: Goal;
  /** The function that holds the nest. */
  readonly fn: Func;
  /** The nest's order so far: the original one, or what the loop passes before this one made of it. */
  readonly schedule: Schedule;
  readonly original: Schedule;
  /** About how often a dimension's loop repeats: by the profile, or else by its bounds. */
  tripsOf(dimension: Dimension): number;
  /** A quick estimate of a schedule's time and size, for comparing it with others. It need not be legal. */
  estimate(schedule: Schedule): Estimate;
  /** What a schedule would come to, or why no guard could make it right. */
  check(schedule: Schedule): Checked | Refusal;
  /** Asks the growth budget for an extra, such as unrolling, that saves so many cycles in each innermost iteration. */
  affords(bytes: number, cycles: number): boolean;
  /** The sizes at which the cost model expects a legal schedule to pay for its guard. */
  whenItPays(schedule: Schedule): Condition;
  /** Leaves the nest to the original loops unless this holds too, as when a loop is too short to gain. */
  runOnlyIf(condition: Condition): void;
  /** Has a single loop that writes nothing make so many iterations first, and start over only if these do not end it. */
  giveHeadStart(trips: number): void;
  /** Reports a change, if the nest is changed in the end. */
  applied(reason: Reason): void;
  /** Says that the answer owes nothing to the passes before this one, so that their remarks and conditions go. */
  startOver(): void;
}

/** The estimate again, with the accesses that the schedule adds and with its lanes. */
export interface Checked extends Estimate {
  /** The references that stay in a local while an innermost loop runs. */
  readonly promoted: readonly Reference[];
  /** For each statement in lanes. */
  readonly lanes: ReadonlyMap<Statement, LaneEstimate>;
}

export interface LoopPassDefinition<Schema extends OptionSchema>
  extends Pick<PassDefinition<Schema>, "name" | "apiVersion" | "description" | "options" | "cacheable" | "mayChange"> {
  /**
   * A cheap look at a loop as the compiler left it: whether to build its model. A reason says why not. The default is to
   * take every loop. If no pass changes a loop, those inside it are offered next.
   */
  screen?(loop: Loop, fn: Func, options: OptionValues<Schema>): boolean | Reason;
  /** Gives a new schedule, a reason for leaving the nest as it is, or nothing. */
  runNest(nest: Nest, context: LoopContext<OptionValues<Schema>>): Schedule | Reason | undefined;
  /** Runs on the function once its nests have been written out. */
  afterLoops?(fn: Func, context: FunctionContext<OptionValues<Schema>>): void;
}

const definitions = new WeakMap<object, LoopPassDefinition<OptionSchema>>();

/** Loop passes that follow each other in a pipeline share each nest's model, guard and new code. */
export function defineLoopPass<Schema extends OptionSchema = Record<never, never>>(
  definition: LoopPassDefinition<Schema>,
): PassFactory<Schema> {
  const {
    name,
    apiVersion,
    description,
    options,
    cacheable,
    mayChange = ({ loopDepth }) => loopDepth > 0,
  } = definition;
  const own = definition as unknown as LoopPassDefinition<OptionSchema>;
  const factory = definePass<Schema>({
    ...{ name, apiVersion, description, options, cacheable, mayChange },
    optional: true,
    group: definitions,
    runFunction(fn, context) {
      const followers = context.followers.map(({ pass, context, run }) => ({
        definition: definitions.get(pass.factory) as typeof own,
        context,
        run,
      }));
      runLoopPasses(fn, [{ definition: own, context, run: (work) => work() }, ...followers]);
    },
  });
  definitions.set(factory, own);
  return factory;
}
