// The textbook transformations, each from a schedule to a schedule. None checks that the result is legal.

import { type Dimension, isBoundBy, type Statement } from "../model/nest.js";
import { splitOf, splitRagged } from "./parts.js";
import { arrange, type LoopNode, loopsIn, pathsOf, type Schedule, type Step } from "./schedule.js";

function withSteps(
  schedule: Schedule,
  change: (path: readonly LoopNode[], statement: Statement) => readonly Step[],
): Schedule {
  return arrange([...pathsOf(schedule)].map(([statement, path]) => [statement, change(path, statement)]));
}

/** Puts the loops around each statement in this order of all dimensions, and distributes them where it must. */
export function permute(schedule: Schedule, order: readonly Dimension[]): Schedule {
  const rankOf = ({ index, mode }: Step): number => (mode === "serial" ? order.indexOf(index) : order.length);
  return withSteps(schedule, (path) => path.toSorted((a, b) => rankOf(a) - rankOf(b)));
}

/** Cuts dimensions into tiles of these sizes. The loops over tiles come before the first loop that is cut or in `band`. */
export function tile(
  schedule: Schedule,
  sizes: ReadonlyMap<Dimension, number>,
  band?: ReadonlySet<Dimension>,
): Schedule {
  return withSteps(schedule, (path) => {
    const cut = path.filter(
      ({ index }, depth) => sizes.has(index) && path.findIndex((each) => each.index === index) === depth,
    );
    const tiles = cut.map(
      ({ index }): Step => ({ index, step: sizes.get(index) as number, mode: "serial", unroll: 1 }),
    );
    return (path as readonly Step[]).toSpliced(
      path.findIndex(({ index }) => sizes.has(index) || band?.has(index)),
      0,
      ...tiles,
    );
  });
}

/**
 * A dimension's loop makes several steps at once, and the loops inside it run a copy of their code for each. With a
 * `skew`, each copy runs that many steps of the innermost loop behind the one before.
 */
export function unrollAndJam(schedule: Schedule, dimension: Dimension, copies: number, skew = 0): Schedule {
  const jammed = withSteps(schedule, (path) => {
    const loop = path.findLast(({ index, mode }) => index === dimension && mode === "serial");
    if (loop === undefined) return path;
    const firstCopies = path.findIndex(({ mode }) => mode !== "serial");
    const widened = path.map(
      (each): Step =>
        each === loop
          ? { index: dimension, step: each.step * copies, mode: "serial", unroll: each.unroll, part: each.part }
          : each,
    );
    return widened.toSpliced(firstCopies < 0 ? path.length : firstCopies, 0, {
      index: dimension,
      step: loop.step,
      mode: "unrolled",
      unroll: 1,
    });
  });
  const isRagged = ({ index }: LoopNode): boolean => isBoundBy(index, dimension) || isBoundBy(dimension, index);
  // A statement is split only once. If it would take more, the check refuses the schedule.
  const isSplit = [...pathsOf(jammed)].some(
    ([{ dimensions }, path]) => dimensions.includes(dimension) && splitOf(path),
  );
  return !isSplit && (skew !== 0 || loopsIn(jammed).some(isRagged)) ? splitRagged(jammed, dimension, skew) : jammed;
}

/**
 * Runs a serial loop's indices `width` at a time, in lanes. Where it is jammed already, its copies become the lanes. Lanes
 * do not go around lanes, so if one of its statements has some, this gives the schedule as it is.
 */
export function vectorize(schedule: Schedule, loop: LoopNode, width: number): Schedule {
  const { index } = loop;
  const isOwn = (path: readonly LoopNode[]): boolean =>
    path.findLast((each) => each.index === index && each.mode === "serial") === loop;
  if ([...pathsOf(schedule).values()].some((path) => path.at(-1)?.mode === "vector" && isOwn(path))) return schedule;
  return withSteps(schedule, (path) => {
    if (!isOwn(path)) return path;
    const steps = path.flatMap((each): Step[] => {
      if (each === loop) return [{ ...each, step: Math.max(each.step, width), unroll: 1 }];
      if (each.index !== index || each.mode === "serial") return [each];
      return loop.step > width ? [{ ...each, step: width }] : [];
    });
    return [...steps, { index, step: 1, mode: "vector", unroll: 1 }];
  });
}

/** Each trip of a serial loop makes as many steps as `copiesFor` says. */
export function unroll(schedule: Schedule, copiesFor: (loop: LoopNode) => number): Schedule {
  const copies = new Map(loopsIn(schedule).map((loop) => [loop, loop.mode === "serial" ? copiesFor(loop) : 1]));
  return withSteps(schedule, (path) => path.map((each) => ({ ...each, unroll: copies.get(each) as number })));
}
