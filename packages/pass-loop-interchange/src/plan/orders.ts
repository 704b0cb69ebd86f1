// The orders that are worth a look. Each is a whole order, so none has to be reached through worse or illegal ones.
import { type Level, type Nest, namesLevel } from "../describe/nest.js";
import { sizeOf, type Task } from "../values/tasks.js";
import { estimateStride, LINE_BYTES } from "./cost.js";
import { type Order, stepsOf } from "./schedule.js";

/** Up to this many levels, every permutation is costed. */
const MAX_PERMUTED = 5;
/** The most instructions that the copies of a strip may come to. */
const MAX_STRIP_SIZE = 640;

function permutations(levels: readonly Level[]): Level[][] {
  if (levels.length <= 1) return [[...levels]];
  return levels.flatMap((level, index) => permutations(levels.toSpliced(index, 1)).map((rest) => [level, ...rest]));
}

function sunk(levels: readonly Level[], level: Level): Level[] {
  return [...levels.filter((other) => other !== level), level];
}

/** No two of them give the same code, and the original order is not among them. */
export function reorderings({ levels }: Nest, tasks: readonly Task[], cost: (order: Order) => number): Order[] {
  let all: Level[][];
  if (levels.length <= MAX_PERMUTED) all = permutations(levels);
  else {
    const asInnermost = new Map(levels.map((level) => [level, cost({ levels: sunk(levels, level) })]));
    const byStride = (some: readonly Level[]): Level[] =>
      some.toSorted((a, b) => (asInnermost.get(b) as number) - (asInnermost.get(a) as number));
    all = levels.flatMap((level, index) => [
      [...levels.slice(0, index), ...byStride(levels.slice(index))],
      sunk(byStride(levels), level),
      sunk(levels, level),
    ]);
  }
  const keyOf = (order: readonly Level[]): string =>
    tasks.map(({ statement }) => stepsOf(statement, { levels: order }).map(({ level }) => level.path.length)).join(" ");
  const distinct = new Map(all.toReversed().map((order) => [keyOf(order), { levels: order }]));
  distinct.delete(keyOf(levels));
  return [...distinct.values()].reverse();
}

/** Each loop around others whose bounds ignore it, in strips that use a whole cache line if the code stays small. */
export function strips({ levels, typical }: Nest, tasks: readonly Task[], widest: number): Order[] {
  return levels.flatMap((level) => {
    const inner = levels.filter((other) => other !== level && other.path.includes(level));
    if (inner.length === 0 || inner.some(({ first, last }) => namesLevel(first, level) || namesLevel(last, level)))
      return [];
    const inside = tasks.filter(({ statement }) => statement.levels.includes(level));
    const strides = inside.flatMap(({ references }) =>
      references.map(({ strides }) => estimateStride(strides[level.path.length - 1], typical)),
    );
    const size = inside.reduce((sum, task) => sum + sizeOf(task), 0);
    const wanted = Math.max(8, LINE_BYTES / Math.min(...strides.filter((stride) => stride > 0)));
    const width = 2 ** Math.floor(Math.log2(Math.min(widest, wanted, MAX_STRIP_SIZE / size)));
    return width >= 2 ? [{ levels, strip: { level, width } }] : [];
  });
}
