// Estimates a nest's time in cycles, mostly from the cache lines that it has to fetch.
import type { Polynomial } from "@reknit/analysis";
import { type Level, mostTrips, type Nest, type Reference } from "../describe/nest.js";
import type { Sample } from "../samples.js";
import { sizeOf, type Task } from "../values/tasks.js";
import { type Order, stepsOf } from "./schedule.js";

export const LINE_BYTES = 64;
/** Lines that survive until an outer loop comes back to them: half of a first-level cache. */
const CACHED_LINES = 256;
/** Addresses that differ by a multiple of this compete for the same few places in the cache. */
const WAY_BYTES = 4096;
const CYCLES = { operation: 0.3, loopEntry: 6, nextLine: 3, farLine: 8, jump: 0.1 } as const;
/** What `Polynomial.evaluate` takes an unknown size to be. */
const TYPICAL_TRIPS = 1000;

/** Accesses that move together and are less than a line apart. */
interface Stream {
  readonly bytes: number;
  readonly strides: ReadonlyMap<Level, number>;
  /** By level: how many times fewer places in the cache a constant stride can use. */
  readonly crowding: ReadonlyMap<Level, number>;
}

export class CostModel {
  readonly #trips = new Map<Level, number>();

  /** With `assumesLarge`, even constant counts and strides are taken to be large. */
  constructor(
    private readonly nest: Nest,
    private readonly assumesLarge: boolean,
  ) {
    for (const level of nest.levels) {
      const trips = assumesLarge ? undefined : mostTrips(level);
      this.#trips.set(level, trips === undefined ? TYPICAL_TRIPS : estimateTrips(trips, nest.typical));
    }
  }

  /** The cost of some tasks under any order. */
  of(
    tasks: readonly Task[],
    referencesOf: (task: Task) => readonly Reference[] = (task) => task.references,
  ): (order: Order) => number {
    const streams = tasks.map((task) => streamsOf(referencesOf(task), this.nest.typical));
    return (order) => tasks.reduce((sum, task, index) => sum + this.#taskCost(task, streams[index], order), 0);
  }

  #taskCost(task: Task, streams: readonly Stream[], order: Order): number {
    const width = order.strip?.width ?? 1;
    const loops = stepsOf(task.statement, order).map(({ kind, level }) => {
      const trips = this.#trips.get(level) as number;
      return {
        kind,
        level,
        trips: { loop: trips, strip: trips / width, copies: width }[kind],
        scale: kind === "strip" ? width : 1,
      };
    });
    let [runs, cycles] = [1, 0];
    for (const [depth, { kind, level, trips }] of loops.entries()) {
      if (kind !== "copies") cycles += runs * CYCLES.loopEntry;
      runs *= trips;
      // Among outer loops that fetch the same lines, the one with the shorter steps belongs further in.
      for (const { strides } of depth < loops.length - 1 && kind === "loop" && order.strip === undefined ? streams : [])
        cycles += runs * CYCLES.jump * Math.log2(1 + (strides.get(level) ?? 0));
    }
    const states = streams.map(({ bytes }) => ({ lines: 1, reach: bytes, crowding: 1, isFar: false }));
    for (const { level, trips, scale } of loops.toReversed()) {
      const held = states.reduce((sum, { lines, crowding }) => sum + lines * crowding, 0);
      for (const [index, state] of states.entries()) {
        const stride = (streams[index].strides.get(level) ?? 0) * scale;
        const run = Math.max(LINE_BYTES, state.reach);
        if (stride <= run && held <= CACHED_LINES) {
          state.reach += stride * (trips - 1);
          state.lines *= Math.max(LINE_BYTES, state.reach) / run;
        } else {
          state.isFar ||= stride > run && state.reach <= 4 * LINE_BYTES && (trips > 8 || this.assumesLarge);
          state.lines *= trips;
          state.crowding = Math.max(state.crowding, streams[index].crowding.get(level) ?? 1);
        }
      }
    }
    const misses = states.reduce(
      (sum, { lines, isFar }) => sum + lines * (isFar ? CYCLES.farLine : CYCLES.nextLine),
      0,
    );
    return cycles + misses + runs * sizeOf(task) * CYCLES.operation;
  }
}

function estimateTrips(trips: Polynomial, typical: Sample): number {
  const { min, max } = trips.range();
  const estimate = Number(trips.evaluate(typical));
  return min === max || max - min < 16n
    ? Math.max(1, Number(min + max) / 2)
    : Math.min(estimate > 1 ? estimate : TYPICAL_TRIPS, 4 * TYPICAL_TRIPS);
}

function streamsOf(references: readonly Reference[], typical: Sample): Stream[] {
  const streams = new Map<string, Stream>();
  for (const { access, op, position, statement, strides } of references) {
    const constant = access?.address.constantTerm ?? 0n;
    const key =
      access === undefined ? `${position}` : `${access.address.minus(constant).key} ${(constant + 32n) >> 6n}`;
    const byLevel = (measure: (stride: Polynomial) => number): Map<Level, number> =>
      new Map(statement.levels.map((level, depth) => [level, measure(strides[depth])]));
    streams.set(key, {
      bytes: op.accessBytes,
      strides: byLevel((stride) => estimateStride(stride, typical)),
      crowding: byLevel(crowdingOf),
    });
  }
  return [...streams.values()];
}

export function estimateStride(stride: Polynomial, typical: Sample): number {
  if (stride.constant !== undefined) return Math.abs(Number(stride.constant));
  // Longer than the rows that `TYPICAL_TRIPS` gives, so that two unknown sizes never make rows overlap.
  const size = Math.abs(Number(stride.evaluate((leaf) => (typical(leaf) * 11n) / 10n)));
  return size === 0 ? 1100 : size;
}

function crowdingOf({ constant = 1n }: Polynomial): number {
  return Math.max(1, Math.min(Number(constant & -constant), WAY_BYTES) / LINE_BYTES);
}
