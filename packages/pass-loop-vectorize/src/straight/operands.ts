// Lines up the operands of a bundle's lanes, so that each operand is a bundle of like values again.
import type { Instruction, Operator } from "@reknit/ir-core";
import type { Run } from "./runs.js";
import { definitionOf, type Lane, laneOf } from "./vector.js";

const LOOK_AHEAD = 3;

/** The left and the right operands. Those of a commutative operator are swapped where that matches the lane before. */
export function lineUp(run: Run, pairs: readonly { op: Operator; operands: readonly Lane[] }[]): [Lane[], Lane[]] {
  const [left, right]: Lane[][] = [[], []];
  // A lane that cannot be swapped sets the order for the rest.
  const first = Math.max(
    0,
    pairs.findIndex(({ op }) => !op.commutative),
  );
  let [lastLeft, lastRight] = pairs[first].operands;
  for (let step = 0; step < pairs.length; step++) {
    const lane = (first + step) % pairs.length;
    const { op, operands } = pairs[lane];
    const fit = (a: Lane, b: Lane): number =>
      likeness(run, lastLeft, a, LOOK_AHEAD) + likeness(run, lastRight, b, LOOK_AHEAD);
    const [a, b] = operands;
    [lastLeft, lastRight] = step > 0 && op.commutative && fit(b, a) > fit(a, b) ? [b, a] : [a, b];
    [left[lane], right[lane]] = [lastLeft, lastRight];
  }
  return [left, right];
}

/** How well two values would do as neighbouring lanes. */
function likeness(run: Run, a: Lane, b: Lane, depth: number): number {
  if (a === b) return 4;
  if (typeof a === "bigint" && typeof b === "bigint") return 3;
  const [x, y] = [definitionOf(a), definitionOf(b)];
  if (x === undefined || y === undefined || x.op !== y.op || !run.positions.has(x) || !run.positions.has(y)) return 0;
  const [first, second] = [run.accesses.get(x), run.accesses.get(y)];
  if (first !== undefined && second !== undefined) {
    const distance = first.stream === second.stream ? Math.abs(second.start - first.start) : Infinity;
    return distance === first.size ? 5 : distance < 16 ? 3 : distance < Infinity ? 2 : 1;
  }
  if (depth === 0 || x.args.length === 0) return 1;
  const under = (order: Instruction["args"]): number =>
    x.args.reduce((sum, arg, index) => sum + likeness(run, laneOf(arg), laneOf(order[index]), depth - 1), 0);
  return 1 + Math.max(under(y.args), x.op.commutative ? under(y.args.toReversed()) : 0) / x.args.length;
}
