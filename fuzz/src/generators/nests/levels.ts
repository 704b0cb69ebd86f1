import type { Random } from "../../random.js";
import type { IteratorKind } from "../toolkit/iterators.js";
import { drawLoopShape, type LoopShape } from "../toolkit/loops.js";
import type { Limit } from "./limits.js";
import type { Size } from "./sizes.js";

/** Bounds that are a minimum, a maximum or a quotient of the outer index. `at-least` is no intersection of ranges. */
export const computedTies = ["band", "ends-at-shift", "starts-at-half", "ends-at-half", "at-least"] as const;

/** One loop of a nest. Its index runs from `from` for `count` trips, unless an outer index replaces a bound. */
export interface PlannedLoop {
  readonly shape: LoopShape;
  readonly from: Size;
  readonly count: Size;
  readonly step: Size;
  /** Computes the number of trips from `count` and other sizes. */
  readonly limit?: Limit;
  /** Takes the place of the shape and the bounds, and walks the rows of `length` elements. */
  readonly iterator?: IteratorKind;
  /** How the loop depends on the one around it. `also-below` and `steps-by` only look rectangular. */
  readonly tie:
    | "none"
    | "starts-at"
    | "ends-at"
    | "ends-past"
    | "also-below"
    | "steps-by"
    | (typeof computedTies)[number];
  /** What is added to the outer index in a tie. */
  readonly tieOffset: number;
  /** What stands around it: a test of a flag, a table on the outer index, a second version, or a test of an earlier loop's outcome. */
  readonly control: "none" | "flag" | "table" | "version" | "outcome";
}

export function drawLevels(random: Random): PlannedLoop[] {
  const depth = random.weighted([
    [1, 1],
    [20, 2],
    [4, 3],
    [1, 4],
  ]);
  const isConstant = random.chance(0.12);
  return Array.from({ length: depth }, (_, level) => {
    const choice = random.part(`level${level}`);
    const isUnrolled = choice.chance(0.15) && level === depth - 1;
    const unroll = choice.weighted([
      [16, 2],
      [5, 4],
      [1, 3],
    ]);
    const count = choice.chance(0.3) ? choice.pick(["n", "m"]) : level % 2 === 0 ? "n" : "m";
    return {
      shape: drawLoopShape(choice.part("shape"), isUnrolled ? unroll : 1),
      from: choice.weighted<Size>([
        [14, 0],
        [4, 1],
        [1, "k"],
      ]),
      count: isConstant || level === 3 ? choice.int(2, isUnrolled ? 9 : 4) : count,
      step: choice.weighted<Size>([
        [30, 1],
        [2, 2],
        [1.5, "k"],
      ]),
      tie: choice.weighted([
        [30, "none"],
        [level && 3, "starts-at"],
        [level && 3, "ends-at"],
        [level && 2, "ends-past"],
        [level && 1, "also-below"],
        [level && 0.5, "steps-by"],
      ]),
      tieOffset: choice.int(0, 1),
      control: choice.weighted([
        [30, "none"],
        [level && 3, "flag"],
        [level && 1, "table"],
        [level && 1, "version"],
        [level && 2, "outcome"],
      ]),
    };
  });
}
