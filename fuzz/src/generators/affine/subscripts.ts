// Which element of a matrix an access goes to, and its near relatives.
import type { Random } from "../../random.js";
import { type Formula, plus, times } from "./formulas.js";
import type { ElementPart } from "./nest.js";

const MATRIX_ROWS = 24;

/** A sum of the two innermost indices, each times its factor, and a constant. */
export interface Coordinate {
  readonly outer: number;
  readonly inner: number;
  readonly shift: number;
}

export interface Subscript extends Pick<ElementPart, "array" | "part"> {
  readonly row: Coordinate;
  readonly column: Coordinate;
}

export const coordinate = (outer: number, inner: number, shift = 0): Coordinate => ({ outer, inner, shift });

/** In the worst order: the inner loop goes down a column. */
export function downColumns(array: number): Subscript {
  return { array, part: "whole", row: coordinate(0, 1), column: coordinate(1, 0) };
}

/** The indices are those of the two innermost loops, or what stands for them. */
export function formulaOf({ outer, inner, shift }: Coordinate, indices: readonly Formula[]): Formula {
  return plus(plus(times(indices.at(-2) ?? 0, outer), times(indices.at(-1) ?? 0, inner)), shift);
}

/** A third index picks one of several matrices. */
export function referenceOf(
  { array, part, row, column }: Subscript,
  indices: readonly Formula[],
  width: Formula,
): ElementPart {
  const rows = plus(times(indices.at(-3) ?? 0, MATRIX_ROWS), formulaOf(row, indices));
  return { array, part, element: plus(times(rows, width), formulaOf(column, indices)) };
}

export function transposed({ row, column, ...rest }: Subscript): Subscript {
  return { ...rest, row: column, column: row };
}

/** The inner index runs either way, and the outer one by one of these steps. */
export function drawWalk(random: Random, array: number, steps: readonly number[]): Subscript {
  const walk = {
    ...downColumns(array),
    row: coordinate(0, random.pick([1, -1, -1])),
    column: coordinate(random.pick(steps), 0),
  };
  return random.chance(0.15) ? transposed(walk) : walk;
}

/** The next element in some direction, or now and then the same one. */
export function drawNeighbour(random: Random, subscript: Subscript): Subscript {
  const dimension = random.chance(0.2) ? "column" : "row";
  const old = subscript[dimension];
  return { ...subscript, [dimension]: { ...old, shift: old.shift + random.pick([-1, 1, -1, 1, 0]) } };
}
