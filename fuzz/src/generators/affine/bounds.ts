// The bounds of a loop, from the sizes `n` and `m`, the radius `r`, and an index around it.
import type { Random } from "../../random.js";
import { type Formula, plus } from "./formulas.js";
import type { Loop } from "./nest.js";

export type Bounds = Pick<Loop, "from" | "to">;

/** A rectangle, or either triangle. */
export function drawPlainBounds(random: Random, outer: Formula | undefined, triangles: number): Bounds {
  const size = outer === undefined ? "n" : random.pick(["m", "n"]);
  if (outer === undefined || !random.chance(triangles)) return { from: 0, to: size };
  return random.pick<Bounds>([
    { from: outer, to: size },
    { from: 0, to: ["sub", size, outer] },
    { from: 0, to: plus(outer, 1) },
  ]);
}

/** Each bound may be the greater or the lesser of two. */
export function drawBounds(random: Random, outer: Formula | undefined): Bounds {
  const bound = (name: string, extremum: "min" | "max", draw: typeof drawStart): Formula => {
    const choice = random.part(name);
    const first = draw(choice, outer);
    if (outer === undefined || !choice.chance(0.35)) return first;
    const other = choice.chance(0.5) ? draw(choice.part("other"), outer) : extremum === "max" ? 0 : "n";
    return [extremum, first, other];
  };
  return { from: bound("from", "max", drawStart), to: bound("to", "min", drawEnd) };
}

function fractionOf(random: Random, index: Formula): Formula {
  return ["shr_u", plus(index, random.pick([0, 1, 8])), random.int(1, 2)];
}

function drawStart(random: Random, outer: Formula | undefined): Formula {
  if (outer === undefined) return random.pick([0, 0, 0, 0, 1, "r"]);
  return random.weighted<Formula>([
    [10, 0],
    [2, plus(outer, random.int(0, 1))],
    [4, ["sub", outer, "r"]],
    [2, fractionOf(random, outer)],
    [0.5, "r"],
  ]);
}

function drawEnd(random: Random, outer: Formula | undefined): Formula {
  const size = random.pick(["n", "m"]);
  const invariant = random.weighted<Formula>([
    [12, size],
    [1, ["sub", size, "r"]],
    [1, plus(["and", ["div_s", "r", 3], 7], 1)],
  ]);
  if (outer === undefined) return invariant;
  return random.weighted<Formula>([
    [10, invariant],
    [1, plus(outer, 1)],
    [1, ["sub", size, outer]],
    [5, plus(plus(outer, "r"), random.pick([0, 0, 1]))],
    [1, plus(fractionOf(random, outer), 2)],
  ]);
}
