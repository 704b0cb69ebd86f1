// Estimates a nest's time under a schedule, in cycles: that of each loop's body in the core, and that of its cache misses.

import type { Polynomial } from "@reknit/analysis";
import { type ClosedRegion, type Dimension, isBoundBy, mostTrips, type Nest, type Statement } from "../model/nest.js";
import { splitOf } from "../schedule/parts.js";
import type { Plan } from "../schedule/plan.js";
import { isInnermost, type LoopNode, pathsOf, type Schedule } from "../schedule/schedule.js";
import { type Level, memoryCycles, streamsOf } from "./cache.js";
import { costOfTrip, type Trip } from "./trip.js";
import { bitOf, type Work, workOf } from "./work.js";

const CYCLES = { loopEntry: 4, remainder: 5, raggedRemainder: 14, part: 8, jump: 0.1 } as const;
/** What `Polynomial.evaluate` takes an unknown size to be. */
const TYPICAL_TRIPS = 1000;
/** Remainders are weighed as if a loop of unknown length had no more trips than this. */
const SHORT_TRIPS = 200;
/** The share of the shorter of the two times that the longer does not hide. */
const UNHIDDEN = 0.5;
const BYTES = { instruction: 7, loop: 50 };

export interface Estimate {
  readonly cycles: number;
  /** Of the loops' code. */
  readonly bytes: number;
}

/** Statements with the same serial loops around them. */
interface Body {
  readonly path: readonly LoopNode[];
  readonly statements: Statement[];
}

/** The part of a loop's indices that run in windows of one width. */
interface Stage {
  readonly width: number;
  readonly share: number;
}

export class CostModel {
  readonly #trips = new Map<Dimension, number>();
  readonly #fixed = new Set<Dimension>();
  #works = new WeakMap<ClosedRegion, Work>();

  /** With `assumesLarge`, even constant counts and strides are taken to be large. */
  constructor(
    private readonly nest: Nest,
    readonly original: Schedule,
    private readonly assumesLarge: boolean,
  ) {
    for (const dimension of nest.dimensions) {
      const trips = assumesLarge ? undefined : mostTrips(dimension);
      this.#trips.set(dimension, trips === undefined ? TYPICAL_TRIPS : estimateTrips(trips, nest));
      if (!assumesLarge && dimension.last.minus(dimension.first).constant !== undefined) this.#fixed.add(dimension);
    }
  }

  /** The same model for loops that make at most so many trips. */
  withTrips(counts: ReadonlyMap<Dimension, number>): CostModel {
    const model = new CostModel(this.nest, this.original, this.assumesLarge);
    model.#works = this.#works;
    for (const [dimension, trips] of counts) {
      model.#trips.set(dimension, isRagged(dimension) ? Math.ceil(trips / 2) : trips);
      if (!isRagged(dimension)) model.#fixed.add(dimension);
    }
    return model;
  }

  tripsOf(dimension: Dimension): number {
    return this.#trips.get(dimension) as number;
  }

  /** Without a plan, it supposes that all that could be kept in locals will be, and that lanes do what scalars do. */
  estimate(schedule: Schedule, plan?: Plan): Estimate {
    const bodies = new Map<LoopNode | undefined, Body>();
    for (const [statement, path] of pathsOf(schedule)) {
      const body = bodies.get(path.at(-1)) ?? { path, statements: [] };
      body.statements.push(statement);
      bodies.set(path.at(-1), body);
    }
    let [cycles, bytes] = [0, 0];
    for (const body of bodies.values()) {
      const own = this.#estimateBody(body, schedule === this.original, plan);
      cycles += own.cycles;
      bytes += own.bytes;
    }
    return { cycles, bytes };
  }

  #workOf(statement: Statement, plan: Plan | undefined): Work {
    const code = plan?.lowering.statements.get(statement) ?? statement;
    const work = this.#works.get(code.region) ?? workOf(this.nest, statement, code);
    this.#works.set(code.region, work);
    return work;
  }

  #estimateBody({ path, statements }: Body, isOriginal: boolean, plan: Plan | undefined): Estimate {
    const works = statements.map((statement) => this.#workOf(statement, plan));
    const levels = this.#levelsOf(path);
    const streams = streamsOf(works.flatMap(({ places }) => places));
    const last = path.findLastIndex(({ mode }) => mode === "serial");
    let [runs, entries, overhead] = [1, 0, 0];
    for (const [depth, { index, trips }] of levels.entries()) {
      if (depth <= last) overhead += runs * entryCycles(path[depth]);
      if (depth === last) entries = runs;
      runs *= trips;
      // Among outer loops that fetch the same lines, the one with the shorter steps belongs further in.
      for (const { strides } of depth < last ? streams : [])
        overhead += runs * CYCLES.jump * Math.log2(1 + Math.abs(strides[index.path.length - 1]));
    }

    const loop = last >= 0 && isInnermost(path[last]) ? path[last] : undefined;
    const promotions = loop && plan?.promotions.get(loop);
    const vector = path.at(-1)?.mode === "vector" ? path[path.length - 1] : undefined;
    const lanes = vector === undefined ? 1 : levels[levels.length - 1].trips;
    const tripWith = (widths: readonly number[]): Trip => ({
      ...{ works, widths, lanes, inner: loop === undefined ? 0 : bitOf(loop.index) },
      trips: loop === undefined ? 1 : levels[last].trips,
      vector: vector !== undefined && widths[vector.index.path.length - 1] > 1 ? bitOf(vector.index) : 0,
      isPromoted: (reference) =>
        !isOriginal &&
        loop !== undefined &&
        (plan === undefined ||
          promotions?.has(reference) ||
          (!path.some(({ mode }) => mode === "unrolled") &&
            reference.strides[loop.index.path.length - 1].constant !== 0n)),
      isFree: (reference) => isOriginal && !reference.isOriginal,
    });
    const scale =
      vector === undefined || plan === undefined ? 1 : this.#laneScale(statements, plan, tripWith, vector.index);
    let [core, bytes] = [0, 0];
    for (const { widths, share } of this.#stagesOf(statements[0], path, last, lanes)) {
      const trip = tripWith(widths);
      const cost = costOfTrip(trip);
      const perTrip = widths.reduce((product, width) => product * width, 1);
      const perEntry = perTrip / (loop === undefined ? 1 : widths[loop.index.path.length - 1]);
      const outerWidths = path
        .slice(0, last)
        .reduce(
          (product, { index }, depth) =>
            path.findLastIndex((each) => each.index === index && each.mode === "serial") === depth
              ? product * path[depth].step
              : product,
          1,
        );
      core +=
        share *
        ((runs / perTrip) * cost.cycles * (trip.vector ? scale : 1) +
          ((entries * outerWidths) / perEntry) * cost.entry);
      bytes += BYTES.instruction * cost.instructions + (loop === undefined ? 0 : BYTES.loop);
    }
    const memory = memoryCycles(streams, levels.toReversed(), this.assumesLarge);
    return { cycles: overhead + Math.max(core, memory) + UNHIDDEN * Math.min(core, memory), bytes };
  }

  #levelsOf(path: readonly LoopNode[]): Level[] {
    const windows = new Map<Dimension, number>();
    const split = splitOf(path);
    // An edge is a triangle as wide as the window.
    if (split !== undefined && split.part.kind !== "common")
      windows.set(split.dimension, (split.window.step * (split.part.skew || 1)) / 2);
    const covered = new Map<Dimension, number>();
    return path.map(({ index, step, mode, part }) => {
      const whole = Math.min(covered.get(index) ?? Infinity, this.tripsOf(index));
      const size = Math.min(whole, (part && windows.get(index)) ?? Infinity);
      covered.set(index, Math.min(size, step));
      return { index, step, trips: Math.max(1, size / step), isBlock: mode !== "serial" };
    });
  }

  /** Each way in which the loops with copies can be in their full windows or in their remainders. */
  #stagesOf(
    { dimensions }: Statement,
    path: readonly LoopNode[],
    last: number,
    lanes: number,
  ): { widths: number[]; share: number }[] {
    let all = [{ widths: [] as number[], share: 1 }];
    for (const dimension of dimensions) {
      const { step } = path.findLast(({ index }, depth) => index === dimension && depth <= last) as LoopNode;
      const isVector = path.some(({ index, mode }) => index === dimension && mode === "vector");
      const stages = this.#stagesIn(dimension, step, isVector ? lanes : 1);
      all = all.flatMap(({ widths, share }) =>
        stages.map((stage) => ({ widths: [...widths, stage.width], share: share * stage.share })),
      );
    }
    return all;
  }

  #stagesIn(dimension: Dimension, step: number, lanes: number): Stage[] {
    const isFixed = this.#fixed.has(dimension);
    const trips = isFixed ? this.tripsOf(dimension) : Math.min(this.tripsOf(dimension), SHORT_TRIPS);
    const left = (width: number): number => (isFixed ? trips % width : Math.min(trips, (width - 1) / 2)) / trips;
    const stages = [
      { width: step, share: 1 - left(step) },
      { width: lanes, share: left(step) - left(lanes) },
      { width: 1, share: left(lanes) },
    ];
    return stages.filter(({ share }) => share > 0);
  }

  /** How much dearer the planned lanes are than one vector operation for each scalar one. */
  #laneScale(
    statements: readonly Statement[],
    plan: Plan,
    tripWith: (widths: readonly number[]) => Trip,
    dimension: Dimension,
  ): number {
    const planned = statements.reduce((sum, statement) => sum + (plan.vectors.get(statement)?.lanes.cycles ?? 0), 0);
    const { lanes } = tripWith([]);
    const plain = tripWith(statements[0].dimensions.map((each) => (each === dimension ? lanes : 1)));
    const { instructions, cycles } = costOfTrip({ ...plain, inner: 0, isPromoted: () => false });
    return Math.max(1, planned / Math.max(1, cycles, 0.55 * instructions));
  }
}

/** Where a loop's length changes from one entry to the next, its remainders are mispredicted. */
function entryCycles({ index, step, part }: LoopNode): number {
  const remainder = isRagged(index) ? CYCLES.raggedRemainder : CYCLES.remainder;
  return CYCLES.loopEntry + (step > 1 ? remainder : 0) + (part === undefined ? 0 : CYCLES.part);
}

function isRagged(dimension: Dimension): boolean {
  return dimension.path.slice(0, -1).some((outer) => isBoundBy(dimension, outer));
}

function estimateTrips(trips: Polynomial, { typical }: Nest): number {
  const { min, max } = trips.range();
  const estimate = Number(trips.evaluate(typical));
  return min === max || max - min < 16n
    ? Math.max(1, Number(min + max) / 2)
    : Math.min(estimate > 1 ? estimate : TYPICAL_TRIPS, 4 * TYPICAL_TRIPS);
}
