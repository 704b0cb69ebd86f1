// All that it takes to write a nest out under a schedule. Making one edits nothing.
import { conditions } from "@reknit/analysis";
import { obligationsFor } from "../dependence/alias-checks.js";
import type { Model } from "../model/build.js";
import type { Reference, Scalar, Statement } from "../model/nest.js";
import { Refusal } from "../refusal.js";
import type { Obligation } from "../version/speculation.js";
import { checkLegality } from "./legality.js";
import { type Lowering, lower } from "./lower.js";
import { findPromotions, type Promotions } from "./promotions.js";
import type { Placement } from "./scalars.js";
import { type LoopNode, type Schedule, verifySchedule } from "./schedule.js";
import { planVectors, type VectorPlan } from "./vectors.js";

export interface Plan {
  readonly model: Model;
  readonly schedule: Schedule;
  readonly placements: ReadonlyMap<Scalar, Placement>;
  readonly lowering: Lowering;
  readonly vectors: ReadonlyMap<Statement, VectorPlan>;
  readonly promotions: ReadonlyMap<LoopNode, Promotions>;
  readonly obligations: readonly Obligation[];
}

/** The references that stay in a local while an innermost loop runs. */
export function promotedIn({ promotions }: Plan): Reference[] {
  return [...promotions.values()].flatMap((own) =>
    [...own].flatMap(([reference, { during }]) => (during === "loop" ? [reference] : [])),
  );
}

const plans = new WeakMap<Schedule, Plan>();

/** Refuses a schedule that no guard could make right. */
export function planFor(model: Model, schedule: Schedule): Plan {
  let plan = plans.get(schedule);
  if (plan !== undefined) return plan;
  verifySchedule(model, schedule);
  const { placements, needs } = checkLegality(model, schedule);
  const lowering = lower(schedule, placements, model.draft.iterations.speculation.parameters);
  const vectors = planVectors(model, schedule, placements, lowering, needs);
  const promotions = findPromotions(model, schedule, lowering, needs);
  const obligations = obligationsFor(needs);
  if (obligations.some((each) => each.kind === "holds" && model.facts.reduce(each.condition) === conditions.never))
    throw new Refusal("guard-never-holds");
  plan = { model, schedule, placements, lowering, vectors, promotions, obligations };
  plans.set(schedule, plan);
  return plan;
}
