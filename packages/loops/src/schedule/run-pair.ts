// Two runs under a schedule, as inequalities. Directions cannot tell the parts of a split loop apart, and these can.

import { type Direction, inequalities, Polynomial, primed } from "@reknit/analysis";
import { allows, type Meeting } from "../dependence/harms.js";
import type { Dimension, Statement } from "../model/nest.js";
import { remembered } from "../remembered.js";
import { cutsOf, type Split, splitOf } from "./parts.js";
import { type LoopNode, pathsOf, type Schedule, sharedNodes, statementsIn } from "./schedule.js";

const indexOf = ({ loop }: Dimension): Polynomial => Polynomial.iteration(loop);

/** A variable for an end of a window that both runs are in. */
function endOf({ index: { loop }, step }: LoopNode, end: "first" | "last"): Polynomial {
  return Polynomial.product(1n, [{ kind: "iteration", loop, key: `${end} of ${loop.header.id} by ${step}` }]);
}

/** Says that a difference is positive, zero or negative. */
function signOf(difference: Polynomial, direction: Direction): Polynomial[] {
  const negated = difference.times(-1);
  return { "<": [difference.minus(1)], "=": [difference, negated], ">": [negated.minus(1)], "*": [] }[direction];
}

export class RunPair {
  readonly #splits: readonly (Split | undefined)[];
  /** Every pair of references asks the same of a node, and most of them the same of a vector. */
  readonly #steps = new Map<LoopNode, Polynomial[]>();
  readonly #swaps = new Map<Meeting | undefined, Map<string, boolean>>();

  constructor(
    private readonly schedule: Schedule,
    private readonly a: Statement,
    private readonly b: Statement,
  ) {
    this.#splits = [a, b].map((statement) => splitOf(pathsOf(schedule).get(statement) ?? []));
  }

  get isSplit(): boolean {
    return this.#splits.some((split) => split !== undefined);
  }

  get isSkewed(): boolean {
    return this.#splits.some((split) => split?.part.skew);
  }

  mayShare(nodes: readonly LoopNode[], vector: readonly Direction[], meeting: Meeting | undefined): boolean {
    return inequalities.mayHold([...this.#given(vector, meeting), ...nodes.flatMap((node) => this.#inOneStep(node))]);
  }

  /** Whether the one that came first may now come second. */
  maySwap(vector: readonly Direction[], meeting: Meeting | undefined): boolean {
    const known = remembered(this.#swaps, meeting, () => new Map<string, boolean>());
    return remembered(known, vector.join(""), () => this.#findSwap(vector, meeting));
  }

  #findSwap(vector: readonly Direction[], meeting: Meeting | undefined): boolean {
    const { a, b } = this;
    for (const [carrier, direction] of vector.entries()) {
      for (const way of ["<", ">"] as const) {
        const carried = vector.map((each, depth) => (depth < carrier ? "=" : depth === carrier ? way : each));
        if (allows(direction, way) && this.#mayRun(way === ">", this.#given(carried, meeting))) return true;
      }
      if (!allows(direction, "=")) return false;
    }
    return (
      a.index !== b.index &&
      this.#mayRun(
        a.index > b.index,
        this.#given(
          vector.map(() => "="),
          meeting,
        ),
      )
    );
  }

  #mayRun(isFirst: boolean, given: Polynomial[]): boolean {
    const { schedule, a, b } = this;
    for (const node of sharedNodes(schedule, [a, b])) {
      if (!inequalities.mayHold(given)) return false;
      if (inequalities.mayHold([...given, ...signOf(this.#gapIn(node), isFirst ? "<" : ">")])) return true;
      given.push(...this.#inOneStep(node));
    }
    const order = statementsIn(schedule);
    return a !== b && order.indexOf(a) < order.indexOf(b) === isFirst && inequalities.mayHold(given);
  }

  #given(vector: readonly Direction[], meeting: Meeting | undefined): Polynomial[] {
    const signs = vector.flatMap((direction, depth) => signOf(this.#gapOf(this.a.dimensions[depth]), direction));
    return [...(meeting?.system ?? []), ...signs];
  }

  /** How far the second run's index is past the first's. */
  #gapOf(dimension: Dimension): Polynomial {
    return primed(indexOf(dimension), this.b.dimensions).minus(indexOf(dimension));
  }

  /** The same for a node's counter. */
  #gapIn({ index, part }: LoopNode): Polynomial {
    return this.#gapOf(index).plus(part?.kind === "common" ? this.#gapOf(part.window).times(part.skew) : 0);
  }

  #inOneStep(node: LoopNode): Polynomial[] {
    return remembered(this.#steps, node, () => this.#describeStep(node));
  }

  #describeStep(node: LoopNode): Polynomial[] {
    const gap = this.#gapIn(node);
    const near = [gap, gap.times(-1)].map((each) => each.plus(node.step - 1));
    if (!this.#splits.some((split) => split?.window === node)) return near;
    const [first, last] = [endOf(node, "first"), endOf(node, "last")];
    const bySide = this.#splits.flatMap((split, side) => {
      const own = (polynomial: Polynomial): Polynomial =>
        side === 0 ? polynomial : primed(polynomial, this.b.dimensions);
      const index = own(indexOf(node.index));
      const cuts = split?.window === node ? cutsOf(split.dimension, split.part) : [];
      return [
        index.minus(first),
        last.minus(index),
        ...cuts.map(({ bound, slope, end }) => own(bound).plus(endOf(node, end).minus(index).times(slope))),
      ];
    });
    return [...bySide, first.minus(last).plus(node.step - 1)];
  }
}
