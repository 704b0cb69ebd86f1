// Picks the loops that run in lanes, and how many lanes.
import { type Condition, conditions } from "@reknit/analysis";
import type { Reason } from "@reknit/ir-core";
import {
  type Checked,
  hasLanes,
  type LoopContext,
  type LoopNode,
  mostTrips,
  type Nest,
  pathsOf,
  Refusal,
  type Schedule,
  type Statement,
  statementsIn,
  unroll,
  vectorize,
} from "@reknit/loops";
import type { Options } from "../options.js";
import { type Code, reason } from "./reasons.js";

const WIDTHS = [2, 4, 8, 16];
/** Lanes must be estimated to save at least a fifth of the time, and more lanes a tenth more. */
const MAX_COST_RATIO = { vector: 0.8, wider: 0.9, hopeless: 1.6 };
const CYCLES = { trip: 1, guard: 4, guardPerAccess: 2, unrolledBody: 12 };
const [TRIP_BYTES, BYTES_PER_CYCLE] = [50, 10];
/** Refusals that another width may not meet. */
const BY_WIDTH = new Set(["dependence", "guard-never-holds", "body-too-large"]);

interface Choice {
  readonly schedule: Schedule;
  readonly loop: LoopNode;
  readonly width: number;
  readonly nestCycles: number;
  /** Of one run of the lanes, and of as many scalar iterations. */
  readonly cycles: number;
  readonly scalarCycles: number;
  readonly uses: readonly string[];
  /** Why some of the body stays scalar. */
  readonly obstacle: Reason | undefined;
}

export function chooseLanes(nest: Nest, context: LoopContext<Options>): Schedule | Reason | undefined {
  const { options, goal, fn } = context;
  let { schedule } = context;
  let obstacle: Reason | undefined;
  const chosen = new Map<Statement, Choice>();
  for (const statement of nest.statements.filter((each) => isDeepest(each, nest))) {
    const choice = chosen.has(statement) ? undefined : chooseLoop(schedule, statement, context);
    if (choice === undefined || "code" in choice) {
      obstacle ??= choice;
      continue;
    }
    const { loop } = choice;
    if (!fn.module.allows("simd128")) return reason("needs-simd");
    for (const each of statementsIn(loop)) chosen.set(each, choice);
    schedule = choice.schedule;
    if (nest.dimensions.length === 1) context.runOnlyIf(isLong(loop, choice, options));
  }
  if (chosen.size === 0) return obstacle;

  const choices = [...new Set(chosen.values())];
  if (isSearch(nest.statements)) context.giveHeadStart(options.headStart);
  context.applied({
    code: "vectorized",
    message: `the loop runs ${choices.map(({ width }) => width).join(" and ")} iterations at a time`,
  });
  for (const code of new Set(choices.flatMap(({ uses }) => uses))) context.applied(reason(code as Code));
  return unroll(schedule, (loop) => {
    const [statement] = statementsIn(loop);
    const choice =
      loop.body.kind === "loop" && loop.body.mode === "vector" && loop.body.index === loop.index
        ? chosen.get(statement)
        : undefined;
    if (choice === undefined) return loop.unroll;
    const most = Math.min(
      goal === "size" ? 1 : options.unroll,
      CYCLES.unrolledBody / choice.cycles,
      context.tripsOf(loop.index) / choice.width / 2,
    );
    const copies = 2 ** Math.floor(Math.log2(Math.max(1, most)));
    const bytes = TRIP_BYTES + copies * choice.cycles * BYTES_PER_CYCLE;
    return copies > 1 && (options.force || context.affords(bytes, CYCLES.trip / choice.width)) ? copies : 1;
  });
}

function isSearch(statements: readonly Statement[]): boolean {
  return statements.some(({ mayLeave }) => mayLeave);
}

/** The others take too little of the time to be worth the code. */
function isDeepest({ dimensions }: Statement, { statements }: Nest): boolean {
  const isInside = (other: Statement): boolean =>
    other.dimensions.length > dimensions.length && dimensions.every((each) => other.dimensions.includes(each));
  return dimensions.length > 0 && !statements.some(isInside);
}

/** Tries the loops that have copies, from the innermost copies on, and then the innermost loop. */
function chooseLoop(
  schedule: Schedule,
  statement: Statement,
  context: LoopContext<Options>,
): Choice | Reason | undefined {
  const path = pathsOf(schedule).get(statement) ?? [];
  const inner = path.slice(path.findLastIndex(({ mode }) => mode === "serial"));
  const before = inner.length > 1 && !context.options.force ? context.check(schedule) : undefined;
  let obstacle: Reason | undefined;
  for (const dimension of new Set(inner.map(({ index }) => index).reverse())) {
    const loop = path.findLast(({ index, mode }) => index === dimension && mode === "serial") as LoopNode;
    if (hasLanes(loop)) return undefined;
    let choice = chooseWidth(schedule, loop, context);
    // Copies share loads and hide each other's waits, which lanes may spoil.
    if (!("code" in choice) && before && "cycles" in before && choice.nestCycles > MAX_COST_RATIO.wider * before.cycles)
      choice = reason("not-profitable");
    if (!("code" in choice)) return choice;
    obstacle ??= choice;
  }
  return obstacle;
}

function chooseWidth(schedule: Schedule, loop: LoopNode, context: LoopContext<Options>): Choice | Reason {
  const { force } = context.options;
  const statements = statementsIn(loop);
  const sizes = statements.flatMap(({ references }) => references.map(({ op }) => op.accessBytes));
  const [widest, narrowest] = sizes.length === 0 ? [8, 4] : [Math.max(...sizes), Math.min(...sizes)];
  const [fewest, most] = [Math.min(8, 16 / widest), 32 / narrowest];
  const trips = context.tripsOf(loop.index);
  // Unrolling spreads the cost of a trip as well as more lanes do, and leaves closer overlaps vectorized.
  const perLane = ({ cycles, width }: Choice): number => (cycles + CYCLES.trip / context.options.unroll) / width;
  let best: Choice | undefined;
  let obstacle = reason(loop.step > 1 ? "not-profitable" : "too-short");
  for (const width of WIDTHS.filter(
    (each) =>
      each >= Math.min(fewest, trips / 2 + 1) &&
      each <= Math.min(most, trips) &&
      (each % loop.step === 0 || loop.step % each === 0),
  )) {
    const candidate = vectorize(schedule, loop, width);
    const checked = context.check(candidate);
    if (checked instanceof Refusal) {
      obstacle = checked;
      if (best !== undefined || BY_WIDTH.has(checked.code)) break;
      return checked;
    }
    const choice = choiceOf(candidate, loop, width, checked);
    const isBetter = best === undefined || perLane(choice) < MAX_COST_RATIO.wider * perLane(best);
    if (isBetter) best = choice;
    // Planning is dear. More lanes never halve a cost, and one width that pays is enough for a remark.
    const isHopeless = choice.cycles >= (choice.obstacle ? 1 : MAX_COST_RATIO.hopeless) * choice.scalarCycles;
    const isEnough = !context.fn.module.allows("simd128") && pays(choice);
    if ((!force && (isHopeless || isEnough)) || (!isBetter && width * narrowest >= 16)) break;
  }
  if (best === undefined || force) return best ?? obstacle;
  if (!pays(best)) return best.obstacle ?? reason("not-profitable");
  const headStart = isSearch(statements) ? context.options.headStart : 0;
  return trips <= headStart || trips < leastTrips(loop, best) ? reason("too-short") : best;
}

function pays({ cycles, scalarCycles }: Choice): boolean {
  return cycles + CYCLES.trip <= MAX_COST_RATIO.vector * scalarCycles;
}

function choiceOf(schedule: Schedule, loop: LoopNode, width: number, { lanes, cycles }: Checked): Choice {
  const own = statementsIn(loop).flatMap((statement) => lanes.get(statement) ?? []);
  const sum = (key: "cycles" | "scalarCycles"): number => own.reduce((total, each) => total + each[key], 0);
  return {
    schedule,
    loop,
    width,
    nestCycles: cycles,
    cycles: sum("cycles"),
    scalarCycles: sum("scalarCycles"),
    uses: own.flatMap(({ uses }) => uses),
    obstacle: own.find(({ obstacle }) => obstacle !== undefined)?.obstacle,
  };
}

/** From which count on the lanes pay for their guard. */
function leastTrips(loop: LoopNode, { width, cycles, scalarCycles }: Choice): number {
  const accesses = statementsIn(loop).reduce((count, { references }) => count + references.length, 0);
  const guard = CYCLES.guard + CYCLES.guardPerAccess * Math.min(accesses, 4);
  return width * Math.max(1, Math.ceil(guard / (scalarCycles - cycles)));
}

function isLong(loop: LoopNode, choice: Choice, { force }: Options): Condition {
  const trips = mostTrips(loop.index);
  return force || trips === undefined ? conditions.always : conditions.atLeast(trips, leastTrips(loop, choice));
}
