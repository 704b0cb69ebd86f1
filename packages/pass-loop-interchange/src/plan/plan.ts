// Picks the cheapest order that is legal. Edits nothing.
import { type Condition, conditions, Polynomial } from "@reknit/analysis";
import { isPrefix, mostTrips, type Nest } from "../describe/nest.js";
import type { Options } from "../options.js";
import { orRefusal, Refusal } from "../refusal.js";
import { findTasks } from "../values/demand.js";
import type { Task } from "../values/tasks.js";
import { CostModel } from "./cost.js";
import { checkGates } from "./gates.js";
import { Hazards } from "./hazards.js";
import { checkLegality, type Legal } from "./legality.js";
import { reorderings, strips } from "./orders.js";
import { findPromotions, type Promotion } from "./promote.js";
import { type Branch, type Order, Schedule } from "./schedule.js";

/** A new order must be estimated to save at least a fifth of the time. */
const MAX_COST_RATIO = 0.8;
const MAX_TRIED_ORDERS = 12;

export interface Plan extends Legal {
  readonly nest: Nest;
  readonly tasks: readonly Task[];
  readonly schedule: Schedule;
  readonly promotions: ReadonlyMap<Branch, readonly Promotion[]>;
  /** When the new nest is right, and large enough to be worth running. */
  readonly guard: Condition;
}

interface Candidate {
  readonly tasks: readonly Task[];
  readonly order: Order;
  readonly cost: number;
}

export function planOrder(nest: Nest, options: Options): Plan {
  const model = new CostModel(nest, options.force);
  const [inMemory, inLocals] = [true, false].map((usesMemory) => findTasks(nest, usesMemory));
  const [memoryCost, localsCost] = [model.of(inMemory), model.of(inLocals)];
  const limit = options.force ? Infinity : MAX_COST_RATIO * localsCost({ levels: nest.levels });
  const ranked = (tasks: readonly Task[], orders: readonly Order[], cost: (order: Order) => number): Candidate[] =>
    orders
      .map((order) => ({ tasks, order, cost: cost(order) }))
      .filter((candidate) => candidate.cost < limit)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MAX_TRIED_ORDERS);
  const whole = ranked(inMemory, reorderings(nest, inMemory, memoryCost), memoryCost);
  const candidates = [...whole, ...ranked(inLocals, strips(nest, inLocals, options.strip), localsCost)];
  if (candidates.length === 0) throw new Refusal("not-profitable");

  const hazards = new Hazards(nest);
  let obstacle: Refusal | undefined;
  for (const { tasks, order } of candidates) {
    const plan = orRefusal(() => {
      if (!options.force) checkGates(nest, tasks, order);
      const schedule = new Schedule(tasks, order);
      const legal = checkLegality(nest, tasks, schedule, hazards);
      if (model.of(tasks, legal.referencesOf)(order) >= limit) throw new Refusal("not-profitable");
      return complete({ ...legal, nest, tasks, schedule }, hazards, options);
    });
    if (!(plan instanceof Refusal)) {
      if (!options.force && isBetterLeftToChild(plan)) throw new Refusal("already-in-order");
      return plan;
    }
    if (obstacle === undefined || obstacle.code === "no-place-for-value") obstacle = plan;
  }
  throw obstacle;
}

/** The root stays outermost, and a loop that stays too would have to pass through memory what was in a register. */
function isBetterLeftToChild({ nest, tasks, schedule, promotions }: Plan): boolean {
  const { branches } = schedule;
  const staysOutermost = branches.every(({ level, outer }) => (outer[0] ?? level) === nest.levels[0]);
  const depth = Math.max(...tasks.map(({ statement }) => statement.levels.length));
  const suffers = (branch: Branch): boolean =>
    branch.outer.length === depth - 1 &&
    isPrefix(branch.outer, branch.level.path) &&
    promotions.get(branch)?.every(({ store }) => store === undefined) === true &&
    branch.tasks.some(({ sources }) =>
      [...sources.values()].some((source) => source.kind === "forwarded" && source.reload.origin.isStore),
    );
  return staysOutermost && branches.some(suffers);
}

function complete(draft: Omit<Plan, "promotions" | "guard">, hazards: Hazards, options: Options): Plan {
  const { nest, schedule } = draft;
  const promotions = new Map(schedule.branches.map((branch) => [branch, findPromotions(nest, branch, draft, hazards)]));
  const needs = [...draft.needs, ...[...promotions.values()].flat().flatMap((promotion) => promotion.needs)];
  const checks = nest.facts.reduce(conditions.all([isLarge(schedule, options), hazards.conditionFor(needs)]));
  if (checks === conditions.never) throw new Refusal("guard-never-holds");
  return { ...draft, promotions, guard: conditions.all([nest.when, checks]) };
}

/** Some loop that has moved inward is long, and its nest does enough work to pay for the guard. */
function isLarge({ branches }: Schedule, { minTrips, minIterations }: Options): Condition {
  const moved = branches.filter(({ level, outer }) => outer.some(({ path }) => path.length > level.path.length));
  return conditions.any(
    moved.map(({ level, outer }) => {
      const counts = [level, ...outer.filter((each) => each !== level).slice(0, 2)].map(mostTrips);
      const total = counts.reduce<Polynomial>((product, trips) => product.times(trips ?? 1), Polynomial.from(1));
      const isLong =
        minTrips > 1 && counts[0] !== undefined && counts[0].constant === undefined
          ? conditions.atLeast(counts[0], minTrips)
          : conditions.always;
      return conditions.all([
        isLong,
        minIterations > 1 && outer.length <= 2 ? conditions.atLeast(total, minIterations) : conditions.always,
      ]);
    }),
  );
}
