// A way to block a nest, and the schedule that it stands for.
import {
  type Dimension,
  type LoopNode,
  pathsOf,
  permute,
  type Schedule,
  statementsIn,
  tile,
  unrollAndJam,
  vectorize,
} from "@reknit/loops";

/** What a block holds of one dimension. */
export interface Side {
  readonly copies: number;
  readonly lanes: number;
  /** How many steps of the innermost loop each copy runs behind the one before. */
  readonly skew: number;
}

export interface Blocking {
  /** Of all the nest's dimensions. */
  readonly order: readonly Dimension[];
  readonly sides: ReadonlyMap<Dimension, Side>;
  /** About how many indices of a dimension a cache tile has. */
  readonly tiles: ReadonlyMap<Dimension, number>;
  /** The dimensions whose loops are inside those over the tiles. */
  readonly band: ReadonlySet<Dimension>;
}

export const SINGLE: Side = { copies: 1, lanes: 1, skew: 0 };

export function widthOf({ sides }: Pick<Blocking, "sides">, dimension: Dimension): number {
  const { copies, lanes } = sides.get(dimension) ?? SINGLE;
  return copies * lanes;
}

/** A tile holds whole blocks, and at least two. */
export function tileOf(blocking: Blocking, dimension: Dimension): number {
  const width = widthOf(blocking, dimension);
  return width * Math.max(2, Math.round((blocking.tiles.get(dimension) as number) / width));
}

/** Gives these dimensions the places that they had between them, in this order. */
export function reordered(blocking: Blocking, some: readonly Dimension[]): Blocking {
  const rest = [...some];
  return {
    ...blocking,
    order: blocking.order.map((each) => (some.includes(each) ? (rest.shift() as Dimension) : each)),
  };
}

export function scheduleOf(original: Schedule, blocking: Blocking): Schedule {
  const { order, sides, tiles } = blocking;
  let schedule = permute(original, order);
  if (tiles.size > 0)
    schedule = tile(schedule, new Map([...tiles.keys()].map((each) => [each, tileOf(blocking, each)])), blocking.band);
  // From the inside, so that the ragged edges of an outer loop's block take no copies of the inner ones.
  for (const dimension of order.filter((each) => widthOf(blocking, each) > 1).reverse())
    schedule = unrollAndJam(schedule, dimension, widthOf(blocking, dimension), sides.get(dimension)?.skew);
  for (const [dimension, { lanes }] of sides) {
    for (const statement of lanes > 1 ? statementsIn(schedule) : []) {
      const own = (pathsOf(schedule).get(statement) as readonly LoopNode[]).filter(({ index }) => index === dimension);
      if (own.at(-1)?.mode === "unrolled") schedule = vectorize(schedule, own[own.length - 2], lanes);
    }
  }
  return schedule;
}
