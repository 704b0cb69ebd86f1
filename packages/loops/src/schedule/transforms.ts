// The textbook transformations, each from a schedule to a schedule. None checks that the result is legal.
import type { Dimension, Statement } from "../model/nest.js";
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

/** Cuts dimensions into tiles of these sizes. The loops over tiles come before the first loop that is cut. */
export function tile(schedule: Schedule, sizes: ReadonlyMap<Dimension, number>): Schedule {
  return withSteps(schedule, (path) => {
    const cut = path.filter(
      ({ index }, depth) => sizes.has(index) && path.findIndex((each) => each.index === index) === depth,
    );
    const tiles = cut.map(
      ({ index }): Step => ({ index, step: sizes.get(index) as number, mode: "serial", unroll: 1 }),
    );
    return (path as readonly Step[]).toSpliced(path.indexOf(cut[0]), 0, ...tiles);
  });
}

/** A dimension's loop makes several steps at once, and the loops inside it run a copy of their code for each. */
export function unrollAndJam(schedule: Schedule, dimension: Dimension, copies: number): Schedule {
  return withSteps(schedule, (path) => {
    const loop = path.findLast(({ index, mode }) => index === dimension && mode === "serial");
    if (loop === undefined) return path;
    const firstCopies = path.findIndex(({ mode }) => mode !== "serial");
    const widened = path.map((each): Step => (each === loop ? { ...each, step: each.step * copies } : each));
    return widened.toSpliced(firstCopies < 0 ? path.length : firstCopies, 0, {
      index: dimension,
      step: loop.step,
      mode: "unrolled",
      unroll: 1,
    });
  });
}

/** Runs a serial loop's indices `width` at a time, in lanes. Where it is jammed already, its copies become the lanes. */
export function vectorize(schedule: Schedule, loop: LoopNode, width: number): Schedule {
  const { index } = loop;
  return withSteps(schedule, (path) => {
    if (!path.includes(loop)) return path;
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
