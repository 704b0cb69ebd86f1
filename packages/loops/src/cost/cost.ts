// Estimates a nest's time in cycles, mostly from the cache lines that it has to fetch.
import type { Polynomial } from "@reknit/analysis";
import { type Dimension, mostTrips, type Nest, type Reference, type Statement, sizeOf } from "../model/nest.js";
import type { Sample } from "../samples.js";
import type { Plan } from "../schedule/plan.js";
import { type LoopNode, pathsOf, type Schedule } from "../schedule/schedule.js";
import { strideOf } from "./strides.js";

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
  readonly strides: ReadonlyMap<Dimension, number>;
  /** By dimension: how many times fewer places in the cache a constant stride can use. */
  readonly crowding: ReadonlyMap<Dimension, number>;
}

interface Work {
  readonly streams: readonly Stream[];
  /** The cycles of one run, if memory were no obstacle. */
  readonly cycles: number;
}

export class CostModel {
  readonly #trips = new Map<Dimension, number>();
  readonly #work = new Map<Statement, Work>();

  /** With `assumesLarge`, even constant counts and strides are taken to be large. */
  constructor(
    private readonly nest: Nest,
    private readonly assumesLarge: boolean,
  ) {
    for (const dimension of nest.dimensions) {
      const trips = assumesLarge ? undefined : mostTrips(dimension);
      this.#trips.set(dimension, trips === undefined ? TYPICAL_TRIPS : estimateTrips(trips, nest));
    }
    for (const statement of nest.statements) this.#work.set(statement, this.#workOf(statement, statement.references));
  }

  tripsOf(dimension: Dimension): number {
    return this.#trips.get(dimension) as number;
  }

  /** With a plan, it counts expansion slots and lanes too. */
  cycles(schedule: Schedule, plan?: Plan): number {
    let total = 0;
    for (const [statement, path] of pathsOf(schedule)) {
      let work = this.#work.get(statement) as Work;
      const [lowered, lanes] = [plan?.lowering.statements.get(statement), plan?.vectors.get(statement)?.lanes];
      if (lowered !== undefined) work = this.#workOf(statement, [...lowered.region.references.values()]);
      if (lanes !== undefined) work = { ...work, cycles: (work.cycles * lanes.cycles) / lanes.scalarCycles };
      total += this.#statementCost(work, path);
    }
    return total;
  }

  #workOf(statement: Statement, references: readonly Reference[]): Work {
    return { streams: streamsOf(references, this.nest.typical), cycles: sizeOf(statement) * CYCLES.operation };
  }

  #statementCost({ streams, cycles: cyclesPerRun }: Work, path: readonly LoopNode[]): number {
    const windows = new Map(this.#trips);
    const loops = path.map(({ index, step, mode }) => {
      const trips = (windows.get(index) as number) / step;
      windows.set(index, step);
      return { index, step, mode, trips };
    });
    const isJammed = path.some(({ mode }) => mode === "unrolled");
    const innermost = path.findLastIndex(({ mode }) => mode === "serial");
    let [runs, cycles] = [1, 0];
    for (const [depth, { mode, index, trips }] of loops.entries()) {
      if (mode === "serial") cycles += runs * CYCLES.loopEntry;
      runs *= trips;
      // Among outer loops that fetch the same lines, the one with the shorter steps belongs further in.
      for (const { strides } of depth < innermost && !isJammed ? streams : [])
        cycles += runs * CYCLES.jump * Math.log2(1 + (strides.get(index) ?? 0));
    }
    const states = streams.map(({ bytes }) => ({ lines: 1, reach: bytes, crowding: 1, isFar: false }));
    for (const { index: dimension, trips, step } of loops.toReversed()) {
      const held = states.reduce((sum, { lines, crowding }) => sum + lines * crowding, 0);
      for (const [index, state] of states.entries()) {
        const stride = (streams[index].strides.get(dimension) ?? 0) * step;
        const run = Math.max(LINE_BYTES, state.reach);
        if (stride <= run && held <= CACHED_LINES) {
          state.reach += stride * (trips - 1);
          state.lines *= Math.max(LINE_BYTES, state.reach) / run;
        } else {
          state.isFar ||= stride > run && state.reach <= 4 * LINE_BYTES && (trips > 8 || this.assumesLarge);
          state.lines *= trips;
          state.crowding = Math.max(state.crowding, streams[index].crowding.get(dimension) ?? 1);
        }
      }
    }
    const misses = states.reduce(
      (sum, { lines, isFar }) => sum + lines * (isFar ? CYCLES.farLine : CYCLES.nextLine),
      0,
    );
    return cycles + misses + runs * cyclesPerRun;
  }
}

function estimateTrips(trips: Polynomial, { typical }: Nest): number {
  const { min, max } = trips.range();
  const estimate = Number(trips.evaluate(typical));
  return min === max || max - min < 16n
    ? Math.max(1, Number(min + max) / 2)
    : Math.min(estimate > 1 ? estimate : TYPICAL_TRIPS, 4 * TYPICAL_TRIPS);
}

function streamsOf(references: readonly Reference[], typical: Sample): Stream[] {
  const streams = new Map<string, Stream>();
  for (const reference of references) {
    const { access, op, position, place, strides, row } = reference;
    const constant = access?.address.constantTerm ?? 0n;
    const key =
      access === undefined
        ? `${position}`
        : `${row?.base.key} ${access.address.minus(constant).key} ${(constant + 32n) >> 6n}`;
    streams.set(key, {
      bytes: op.accessBytes,
      strides: new Map(place.dimensions.map((dimension) => [dimension, strideOf(reference, dimension, typical)])),
      crowding: new Map(place.dimensions.map((dimension, depth) => [dimension, crowdingOf(strides[depth])])),
    });
  }
  return [...streams.values()];
}

function crowdingOf({ constant = 1n }: Polynomial): number {
  return Math.max(1, Math.min(Number(constant & -constant), WAY_BYTES) / LINE_BYTES);
}
