// Plans the statements that run in lanes, and what the guard must check for lanes to keep each dependence.
import { type Condition, conditions, footprintOf, type Loop, Polynomial } from "@reknit/analysis";
import type { Func, Instruction } from "@reknit/ir-core";
import type { LaneAccess, LaneInput, LaneOutput, LanePlan } from "../codegen/lanes/lanes.js";
import { planLanes } from "../codegen/lanes/plan.js";
import type { Need } from "../dependence/alias-checks.js";
import { allows, type Harm } from "../dependence/harms.js";
import type { Model } from "../model/build.js";
import {
  type Dimension,
  type Input,
  names,
  type Reference,
  runsOf,
  type Scalar,
  type Statement,
} from "../model/nest.js";
import { Refusal } from "../refusal.js";
import { remembered } from "../remembered.js";
import type { Lowered, Lowering } from "./lower.js";
import { together } from "./order.js";
import { type Placement, partnersOf } from "./scalars.js";
import { type LoopNode, loopsIn, nodesAround, pathsOf, type Schedule, statementsIn } from "./schedule.js";

export interface VectorPlan {
  readonly width: number;
  readonly inputs: readonly LaneInput[];
  readonly outputs: readonly LaneOutput[];
  readonly lanes: LanePlan;
}

/** An access, and when it runs for all lanes. */
interface Ranked {
  readonly reference: Reference;
  readonly statement: Statement;
  readonly rank: number;
}

const RANKS_PER_STATEMENT = 2 ** 20;

/** By body, and then by the rest of the problem: schedules that differ only around the lanes share their plan. */
const lanePlans = new WeakMap<Func, Map<string, LanePlan>>();

export function planVectors(
  model: Model,
  schedule: Schedule,
  placements: ReadonlyMap<Scalar, Placement>,
  lowering: Lowering,
  needs: Need[],
): Map<Statement, VectorPlan> {
  const plans = new Map<Statement, VectorPlan>();
  for (const node of loopsIn(schedule).filter(({ mode }) => mode === "vector")) {
    const own = nodesAround(schedule, node).filter(({ index }) => index === node.index);
    const [width, loop] = [own[own.length - 1].step, own.findLast(({ mode }) => mode === "serial") as LoopNode];
    const ranked = statementsIn(node).flatMap((statement, order): Ranked[] => {
      const lowered = lowering.statements.get(statement) as Lowered;
      const kindOf = (scalar: Scalar): LaneOutput | "uniform" =>
        scalarKind(scalar, placements.get(scalar) as Placement, statement, lowered, loop, schedule);
      const plan = planStatement(model, lowered, node.index, width, kindOf);
      plans.set(statement, plan);
      const runs = [...lowered.region.references].flatMap(([access, whole]) =>
        runsOf(whole).map((reference) => ({ access, reference })),
      );
      return runs.map(({ access, reference }) => {
        const [below, above] = plan.lanes.overreachOf(access);
        if (below + above > 0n) needs.push({ kind: "holds", condition: widerInBounds(reference, below, above) });
        return { reference, statement, rank: order * RANKS_PER_STATEMENT + plan.lanes.rankOf(access) };
      });
    });
    needs.push(...orderNeeds(model, schedule, node, ranked, width));
  }
  if (model.statements.some((statement) => statement.mayLeave && !plans.has(statement)))
    throw new Refusal("early-exit");
  return plans;
}

/** A vector is accessed in every iteration, which a clipped footprint does not cover, nor a reload's borrowed one. */
function widerInBounds({ access, pattern, place, isOriginal }: Reference, below: bigint, above: bigint): Condition {
  const { isClipped, rowBase = Polynomial.zero } = pattern;
  const range =
    isClipped || !isOriginal ? access && footprintOf({ ...access, spans: place.dimensions }) : pattern.footprint;
  if (range === undefined) return conditions.never;
  const [start, end] = [range.start.plus(rowBase).minus(below), range.end.plus(rowBase).plus(above)];
  return conditions.all([range.when, conditions.inBounds({ ...range, start, end })]);
}

/** `loop` is the serial loop that makes the lanes' window. */
function scalarKind(
  scalar: Scalar,
  placement: Placement,
  statement: Statement,
  lowered: Lowered,
  loop: LoopNode,
  schedule: Schedule,
): LaneOutput | "uniform" {
  const { scope, users, writers } = placement;
  const inside = users.filter((user) => pathsOf(loop).has(user));
  if (scope.includes(loop.index)) {
    const widths = partnersOf(statement, placement, schedule).map((user) =>
      (pathsOf(schedule).get(user) ?? [])
        .filter(({ index }) => index === loop.index)
        .slice(-2)
        .map(({ step, mode }) => (mode === "vector" ? mode : step))
        .join(),
    );
    // A write behind a test would keep lanes that nothing has made yet.
    if (new Set(widths).size > 1 || (lowered.isConditional && writers.includes(statement)))
      throw new Refusal("no-place-for-value");
    return "varying";
  }
  if (!inside.some((user) => writers.includes(user))) return "uniform";
  if (inside.some((user) => user !== statement)) throw new Refusal("carried-value");
  const isRead = lowered.region.inputs.some((input) => input.kind === "scalar" && input.scalar === scalar);
  // Accumulators last as long as the loop, and take the iterations of its own dimension one after another.
  if (isRead && loopsIn(loop.body).some(({ index }) => index !== loop.index)) throw new Refusal("carried-value");
  return isRead ? "carried" : "last";
}

function planStatement(
  model: Model,
  { region, outputs, mayLeave, isConditional }: Lowered,
  dimension: Dimension,
  width: number,
  kindOf: (scalar: Scalar) => LaneOutput | "uniform",
): VectorPlan {
  const { indices, iterations } = model.draft;
  const { rows, speculation } = iterations;
  const laneInput = (input: Input): LaneInput => {
    switch (input.kind) {
      case "address":
        return { kind: "address" };
      case "parameter":
        return {
          kind: "uniform",
          range: input.value.type === "i32" || input.value.type === "i64" ? model.rangeOf(input.value) : undefined,
        };
      case "scalar": {
        const kind = kindOf(input.scalar);
        return kind === "carried"
          ? { kind, output: outputs.indexOf(input.scalar) }
          : { kind: kind === "varying" ? kind : "uniform" };
      }
      case "index": {
        const { polynomial } = input;
        const isByRow = speculation.parameters
          .rowsOf([polynomial])
          .some((each) => names(indices.shifted(Polynomial.iteration(rows.loops.get(each) as Loop)), dimension));
        if (isByRow || polynomial.linearIn(dimension.loop) === undefined) throw new Refusal("irregular-address");
        const { min, max } = model.facts
          .assuming(
            conditions.all(
              dimension.path.map(({ loop, last }) => conditions.atLeast(last, Polynomial.iteration(loop))),
            ),
          )
          .range(polynomial);
        return {
          kind: names(polynomial, dimension) ? "linear" : "uniform",
          range: min >= -(2n ** 31n) && max < 2n ** 31n ? { min, max } : undefined,
        };
      }
    }
  };
  const accesses = new Map<Instruction, LaneAccess>();
  for (const [instruction, reference] of region.references) {
    const { access, row, strides } = reference;
    if (access === undefined) continue;
    accesses.set(instruction, {
      stream: streamOf(reference) as string,
      offset: access.address.constantTerm,
      stride:
        row !== undefined && names(row.index, dimension) ? undefined : strides[dimension.path.length - 1].constant,
      isAlwaysInBounds: reference.isAlwaysInBounds && !isConditional,
    });
  }
  const inputs = region.inputs.map(laneInput);
  const results = [...outputs.map((scalar) => kindOf(scalar) as LaneOutput), ...(mayLeave ? ["exit" as const] : [])];
  const problem = { inputs, outputs: results, width };
  const key = JSON.stringify([problem, [...accesses.values()]], (_, field) =>
    typeof field === "bigint" ? `${field}` : field,
  );
  const known = remembered(lanePlans, region.body, () => new Map<string, LanePlan>());
  return { ...problem, lanes: remembered(known, key, () => planLanes({ ...problem, body: region.body, accesses })) };
}

export function streamOf({ access, row, imm }: Reference): string | undefined {
  return (
    access &&
    `${imm.memory.index} ${access.address.minus(access.address.constantTerm).key} ${row?.base.key} ${row?.index.key}`
  );
}

function isOneStream(a: Reference, b: Reference): boolean {
  return a.place.index === b.place.index && streamOf(a) !== undefined && streamOf(a) === streamOf(b);
}

/** One lane after another ran all its accesses; now one access after another runs for all lanes. */
function orderNeeds(
  { aliasChecks }: Model,
  schedule: Schedule,
  node: LoopNode,
  ranked: readonly Ranked[],
  width: number,
): Need[] {
  const [dimension, around] = [node.index, nodesAround(schedule, node)];
  const depth = dimension.path.length - 1;
  const needs: Need[] = [];
  const gaps = new Gaps();
  for (const [index, { reference: a, statement, rank }] of ranked.entries()) {
    for (const { reference: b, statement: other, rank: otherRank } of ranked.slice(index)) {
      if (!a.isStore && !b.isStore) continue;
      /** For `b` in a lane that is this many after that of `a`. */
      const isReversed = (lanes: number): boolean => {
        // Within one lane, the plan itself keeps the order of a stream's accesses.
        if (lanes === 0)
          return !isOneStream(a, b) && rank !== otherRank && rank < otherRank !== a.position < b.position;
        return lanes > 0 ? rank >= otherRank : rank <= otherRank;
      };
      const stride = a.strides[depth].constant;
      const isInStep =
        a.access &&
        b.access &&
        a.imm.memory === b.imm.memory &&
        stride !== undefined &&
        b.strides[depth].equals(stride);
      const isOneRow =
        a.row?.base.key === b.row?.base.key &&
        a.row?.index.key === b.row?.index.key &&
        (a.row === undefined || !names(a.row.index, dimension));
      if (isInStep && isOneRow && !aliasChecks.areAmongMany(a, b) && gaps.add(a, b, stride, width, isReversed))
        continue;
      const inOneRun = together(schedule, around, statement, other);
      const isHarmful: Harm = (vector, meeting) => {
        if (!inOneRun(vector, meeting)) return false;
        const isFar = (meeting?.distance(depth) ?? 0n) ** 2n >= BigInt(width) ** 2n;
        return (
          !isFar &&
          (
            [
              ["<", 1],
              ["=", 0],
              [">", -1],
            ] as const
          ).some(([way, lanes]) => allows(vector[depth], way) && isReversed(lanes))
        );
      };
      const found = aliasChecks.avoid(a, b, isHarmful);
      if (found === undefined) throw new Refusal("dependence", a.pattern.instruction, b.pattern.instruction);
      needs.push(...found);
    }
  }
  return [...needs, { kind: "holds", condition: gaps.condition() }];
}

/** Two accesses that move in step are a fixed gap apart, and only a few gaps are harmful. */
class Gaps {
  /** By the part of the gap that is no constant: the intervals in which that must not lie. */
  readonly #banned = new Map<string, { readonly gap: Polynomial; readonly intervals: [bigint, bigint][] }>();

  /** False if the gap changes with the outer loops, or is known to be harmful. */
  add(a: Reference, b: Reference, stride: bigint, width: number, isReversed: (lanes: number) => boolean): boolean {
    const [first, second] = [a.access, b.access] as NonNullable<Reference["access"]>[];
    const gap = second.address.minus(first.address);
    const intervals = Array.from({ length: 2 * width - 1 }, (_, at) => at - width + 1)
      .filter(isReversed)
      .map((lanes): [bigint, bigint] => [
        1n - second.bytes - stride * BigInt(lanes),
        first.bytes - 1n - stride * BigInt(lanes),
      ]);
    const { constant, constantTerm } = gap;
    if (constant !== undefined) return intervals.every(([low, high]) => constant < low || constant > high);
    if (a.place.dimensions.some((each) => names(gap, each))) return false;
    const sign = gap.terms[gap.terms.length - 1].coefficient > 0n ? 1n : -1n;
    const core = gap.minus(constantTerm).times(sign);
    const entry = this.#banned.get(core.key) ?? { gap: core, intervals: [] };
    this.#banned.set(core.key, entry);
    for (const [low, high] of joined(intervals, stride))
      entry.intervals.push(
        sign > 0n ? [low - constantTerm, high - constantTerm] : [constantTerm - high, constantTerm - low],
      );
    return true;
  }

  /** Each interval takes one unsigned comparison. Wrapping can only make that fail. */
  condition(): Condition {
    const outside = [...this.#banned.values()].flatMap(({ gap, intervals }) =>
      joined(intervals, 1n).map(([low, high]) => conditions.atLeast(gap.minus(low).bits(32, false), high - low + 1n)),
    );
    return conditions.all(outside);
  }
}

/** Intervals with less than a stride between them become one, unless that would take in zero. */
function joined(intervals: readonly [bigint, bigint][], stride: bigint): [bigint, bigint][] {
  const result: [bigint, bigint][] = [];
  for (const [low, high] of intervals.toSorted((a, b) => Number(a[0] - b[0]))) {
    const last = result.at(-1);
    const isNear =
      last !== undefined && low - last[1] <= (stride < 0n ? -stride : stride) && !(last[1] < 0n && low > 0n);
    if (!isNear) result.push([low, high]);
    else if (high > last[1]) last[1] = high;
  }
  return result;
}
