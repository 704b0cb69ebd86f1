// The orders that are worth a look. Each is a whole order, so none has to be reached through worse or illegal ones.
import {
  type Dimension,
  isBoundBy,
  LINE_BYTES,
  type Nest,
  permute,
  type Schedule,
  sizeOf,
  strideOf,
  unrollAndJam,
} from "@reknit/loops";

/** Up to this many dimensions, every permutation is costed. */
const MAX_PERMUTED = 5;
/** The most instructions that the copies of a strip may come to. */
const MAX_STRIP_SIZE = 640;

function permutations(dimensions: readonly Dimension[]): Dimension[][] {
  if (dimensions.length <= 1) return [[...dimensions]];
  return dimensions.flatMap((first, index) =>
    permutations(dimensions.toSpliced(index, 1)).map((rest) => [first, ...rest]),
  );
}

function sunk(dimensions: readonly Dimension[], last: Dimension): Dimension[] {
  return [...dimensions.filter((other) => other !== last), last];
}

/** No two of them give the same code, and the original order is not among them. */
export function reorderings({ dimensions, statements, typical }: Nest, schedule: Schedule): Schedule[] {
  let all: Dimension[][];
  if (dimensions.length <= MAX_PERMUTED) all = permutations(dimensions);
  else {
    // Not by cost, to which all strides past a cache line are alike: after a short row, the next should lie beside it.
    const references = statements.flatMap((statement) => statement.references);
    const bytesMoved = (dimension: Dimension): number =>
      references
        .filter(({ place }) => place.dimensions.includes(dimension))
        .reduce((sum, reference) => sum + strideOf(reference, dimension, typical), 0);
    const longestFirst = dimensions
      .map((dimension) => ({ dimension, bytes: bytesMoved(dimension) }))
      .sort((a, b) => b.bytes - a.bytes)
      .map(({ dimension }) => dimension);
    all = dimensions.flatMap((each, index) => [
      [...dimensions.slice(0, index), ...longestFirst.filter((other) => dimensions.includes(other, index))],
      sunk(longestFirst, each),
      sunk(dimensions, each),
    ]);
  }
  const keyOf = (order: readonly Dimension[]): string =>
    statements
      .map((statement) => order.filter((each) => statement.dimensions.includes(each)).map(({ path }) => path.length))
      .join(" ");
  const distinct = new Map(all.toReversed().map((order) => [keyOf(order), order]));
  distinct.delete(keyOf(dimensions));
  return [...distinct.values()].reverse().map((order) => permute(schedule, order));
}

/** Each loop around others whose bounds ignore it, in strips that use a whole cache line if the code stays small. */
export function strips({ dimensions, statements, typical }: Nest, schedule: Schedule, widest: number): Schedule[] {
  return dimensions.flatMap((dimension) => {
    const inner = dimensions.filter((other) => other !== dimension && other.path.includes(dimension));
    if (inner.length === 0 || inner.some((each) => isBoundBy(each, dimension))) return [];
    const inside = statements.filter((statement) => statement.dimensions.includes(dimension));
    const strides = inside.flatMap(({ references }) => references.map((each) => strideOf(each, dimension, typical)));
    const size = inside.reduce((sum, statement) => sum + sizeOf(statement), 0);
    const wanted = Math.max(8, LINE_BYTES / Math.min(...strides.filter((stride) => stride > 0)));
    const width = 2 ** Math.floor(Math.log2(Math.min(widest, wanted, MAX_STRIP_SIZE / size)));
    return width >= 2 ? [unrollAndJam(schedule, dimension, width)] : [];
  });
}
