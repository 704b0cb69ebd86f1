// The least sizes at which a schedule pays, found by asking the cost model about small ones.
import { type Condition, conditions } from "@reknit/analysis";
import { type Dimension, mostTrips } from "../model/nest.js";
import type { Plan } from "../schedule/plan.js";
import type { CostModel } from "./cost.js";

/** Each leaves long remainders. */
const SMALL_TRIPS = [1, 2, 3, 5, 7, 11, 15, 23, 31, 47];
const GUARD_CYCLES = { fixed: 60, perAccess: 15 };
/** What small nests cost is less certain, since the core overlaps their short loops. */
const MAX_COST_RATIO = { oneSide: 1, all: 0.7 };

export function breakEven(cost: CostModel, plan: Plan): Condition {
  const { model, schedule } = plan;
  const { path } = model.dimensions.reduce((a, b) => (b.path.length > a.path.length ? b : a));
  const isOpen = (each: Dimension): boolean => mostTrips(each)?.constant === undefined;
  const guard =
    GUARD_CYCLES.fixed + GUARD_CYCLES.perAccess * model.statements.flatMap(({ references }) => references).length;
  /** One more than the most trips of these dimensions with which it does not pay. */
  const leastTrips = (some: readonly Dimension[], ratio: number): number => {
    const loses = (trips: number): boolean => {
      const small = cost.withTrips(new Map(some.map((each) => [each, trips])));
      return guard + small.estimate(schedule, plan).cycles > ratio * small.estimate(cost.original).cycles;
    };
    return (SMALL_TRIPS.findLast(loses) ?? 0) + 1;
  };
  const sides = path.flatMap((each) => {
    const [trips, least] = [mostTrips(each), isOpen(each) ? leastTrips([each], MAX_COST_RATIO.oneSide) : 1];
    return trips === undefined || least === 1 ? [] : [conditions.atLeast(trips, least)];
  });
  const side = leastTrips(model.dimensions.filter(isOpen), MAX_COST_RATIO.all);
  const long = path
    .filter(isOpen)
    .map(mostTrips)
    .map((trips) => (trips === undefined ? conditions.always : conditions.atLeast(trips, side)));
  return conditions.all([long.length === 0 || side === 1 ? conditions.always : conditions.any(long), ...sides]);
}
