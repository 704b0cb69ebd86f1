// Picks the cheapest order that is legal.
import { type Condition, conditions, Polynomial } from "@reknit/analysis";
import type { Reason } from "@reknit/ir-core";
import {
  type Checked,
  isInnermost,
  type LoopContext,
  type LoopNode,
  mostTrips,
  type Nest,
  pathsOf,
  Refusal,
  type Schedule,
  sizeOf,
  statementsIn,
  unroll,
} from "@reknit/loops";
import type { Options } from "./options.js";
import { reorderings, strips } from "./orders.js";
import { reason } from "./reasons.js";

/** A new order must be estimated to save at least a fifth of the time. */
const MAX_COST_RATIO = 0.8;
const MAX_TRIED_ORDERS = 12;
/** An unrolled body has at most this many instructions. Beyond that, the loop's own are lost among them. */
const MAX_UNROLLED_SIZE = 48;

export function chooseOrder(nest: Nest, context: LoopContext<Options>): Schedule | Reason {
  const { options, schedule: original } = context;
  const cycles = (schedule: Schedule): number => context.estimate(schedule).cycles;
  if (nest.statements.length === 0) return reason("not-profitable");
  const limit = options.force ? Infinity : MAX_COST_RATIO * cycles(original);
  const ranked = (schedules: readonly Schedule[]): Schedule[] =>
    schedules
      .map((schedule) => ({ schedule, cost: cycles(schedule) }))
      .filter(({ cost }) => cost < limit)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MAX_TRIED_ORDERS)
      .map(({ schedule }) => schedule);
  let obstacle: Reason | undefined;
  for (const schedule of [...ranked(reorderings(nest, original)), ...ranked(strips(nest, original, options.strip))]) {
    const checked = (options.force ? undefined : repeatedTest(schedule)) ?? context.check(schedule);
    if (checked instanceof Refusal || checked.cycles >= limit) {
      if (obstacle === undefined || obstacle.code === "no-place-for-value")
        obstacle = checked instanceof Refusal ? checked : reason("not-profitable");
      continue;
    }
    if (!options.force && isBetterLeftToChild(nest, schedule, checked)) return reason("already-in-order");
    report(schedule, context);
    context.runOnlyIf(isLarge(schedule, options));
    return context.goal === "size" ? schedule : unroll(schedule, (loop) => copiesFor(nest, loop, options.unroll));
  }
  return obstacle ?? reason("not-profitable");
}

/**
 * `for j: if (wanted[j]) for i: …` makes n tests if nothing is wanted, but n * m once the loops have changed places. No
 * guard can count the flags in constant time, so such a test keeps its loop outside.
 */
function repeatedTest(schedule: Schedule): Refusal | undefined {
  for (const [{ tests }, path] of pathsOf(schedule)) {
    for (const { predicate } of tests) {
      const first = path.findIndex(({ index }) => !predicate.dimensions.includes(index));
      if (first >= 0 && path.slice(first).some(({ index }) => predicate.changesWith.includes(index)))
        return new Refusal(reason("conditional-loop"), predicate.branch);
    }
  }
  return undefined;
}

/** The root stays outermost, and a loop that stays too would have to pass through memory what was in a register. */
function isBetterLeftToChild({ dimensions, statements }: Nest, schedule: Schedule, { promoted }: Checked): boolean {
  const paths = [...pathsOf(schedule)];
  const depth = Math.max(...statements.map((statement) => statement.dimensions.length));
  const suffers = ([statement, path]: (typeof paths)[number]): boolean =>
    path.length === depth &&
    path.every(({ index }, at) => index === statement.dimensions[at]) &&
    statement.reloads.some(({ lag, origin }) => lag !== undefined && origin.isStore && !promoted.includes(origin));
  return (
    paths.every(([, [outermost]]) => outermost === undefined || outermost.index === dimensions[0]) &&
    paths.some(suffers)
  );
}

/** The loops that have moved inside deeper ones, each with the loops around it. */
function movedInward(schedule: Schedule): { loop: LoopNode; around: LoopNode[] }[] {
  const all = [...pathsOf(schedule).values()].flatMap((path) =>
    path.map((loop, depth) => ({ loop, around: path.slice(0, depth) })),
  );
  return all.filter(({ loop, around }) => around.some(({ index }) => index.path.length > loop.index.path.length));
}

/** Some loop that has moved inward is long, and its nest does enough work to pay for the guard. */
function isLarge(schedule: Schedule, { minTrips, minIterations }: Options): Condition {
  return conditions.any(
    movedInward(schedule).map(({ loop: { index }, around }) => {
      const counts = [
        index,
        ...around
          .map((each) => each.index)
          .filter((each) => each !== index)
          .slice(0, 2),
      ].map(mostTrips);
      const total = counts.reduce<Polynomial>((product, trips) => product.times(trips ?? 1), Polynomial.from(1));
      const isLong =
        minTrips > 1 && counts[0] !== undefined && counts[0].constant === undefined
          ? conditions.atLeast(counts[0], minTrips)
          : conditions.always;
      return conditions.all([
        isLong,
        minIterations > 1 && around.length <= 2 ? conditions.atLeast(total, minIterations) : conditions.always,
      ]);
    }),
  );
}

/** Only a loop of the deepest statements, and whose accesses all move by constants, is unrolled. */
function copiesFor({ statements }: Nest, loop: LoopNode, most: number): number {
  const { index, body } = loop;
  const own = statementsIn(loop);
  const isDeepest = statements.every(
    (other) =>
      other.dimensions.length <= own[0].dimensions.length ||
      !own[0].dimensions.every((each) => other.dimensions.includes(each)),
  );
  if (!isInnermost(loop) || !isDeepest || [...pathsOf(body).values()].some((path) => path.length > 0)) return 1;
  if (
    own.some(({ references }) =>
      references.some(({ strides }) => strides[index.path.length - 1].constant === undefined),
    )
  )
    return 1;
  const size = own.reduce((sum, statement) => sum + sizeOf(statement), 0);
  const trips = Number(index.last.minus(index.first).constant ?? Infinity) + 1;
  return 2 ** Math.floor(Math.log2(Math.max(1, Math.min(most, MAX_UNROLLED_SIZE / size, trips / 2))));
}

function report(schedule: Schedule, context: LoopContext<Options>): void {
  const paths = [...pathsOf(schedule)];
  const [, deepest] = paths.reduce((a, b) => (b[0].dimensions.length > a[0].dimensions.length ? b : a));
  // The copies of a strip are no loop.
  const order = deepest.flatMap(({ index, mode }) => (mode === "serial" ? [index.path.length] : [])).join(", ");
  const strips = deepest.some(({ mode }) => mode !== "serial") ? ", with several steps of an outer one at once" : "";
  context.applied({
    code: "interchanged",
    message: `the loops now run in the order ${order}, where 1 was the outermost${strips}`,
  });
  const passed = movedInward(schedule).map(({ loop, around }) =>
    around.filter(({ index }) => index.path.length > loop.index.path.length),
  );
  if (passed.some(({ length }) => length > 1)) context.applied(reason("deep-nest"));
  if (deepest.some(({ mode }) => mode === "unrolled")) context.applied(reason("strips"));
}
