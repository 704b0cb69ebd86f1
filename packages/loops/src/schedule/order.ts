// Whether a schedule lets two runs change places.
import type { Direction } from "@reknit/analysis";
import { allows, type Harm } from "../dependence/harms.js";
import type { Statement } from "../model/nest.js";
import { RunPair } from "./run-pair.js";
import { fixedBy, type LoopNode, pathsOf, type Schedule, sharedNodes, statementsIn } from "./schedule.js";

/**
 * For runs of two statements whose iterations relate as a vector says. Lanes count as copies here. Runs in different
 * windows keep their order, so only the order within one matters.
 */
export function reversal(schedule: Schedule, a: Statement, b: Statement): Harm {
  const pair = new RunPair(schedule, a, b);
  const byDirections = reversalByDirections(schedule, a, b);
  if (!pair.isSplit) return byDirections;
  return (vector, meeting) => (pair.isSkewed || byDirections(vector)) && pair.maySwap(vector, meeting);
}

/** Whether runs of two statements may be in one step of each of these nodes, which are around both. */
export function together(schedule: Schedule, nodes: readonly LoopNode[], a: Statement, b: Statement): Harm {
  const pair = new RunPair(schedule, a, b);
  const fixed = fixedBy(nodes.filter(({ part }) => !part?.skew)).map(({ path }) => path.length - 1);
  return (vector, meeting) =>
    fixed.every((depth) => allows(vector[depth], "=")) && (!pair.isSplit || pair.mayShare(nodes, vector, meeting));
}

/** It takes each part of a loop for the whole, and knows nothing of skews. */
function reversalByDirections(schedule: Schedule, a: Statement, b: Statement): Harm {
  const depths = sharedNodes(schedule, [a, b]).flatMap(({ index, step }) => [
    { depth: index.path.length - 1, isWindow: step > 1 },
  ]);
  const order = pathsOf(schedule).size > 1 ? statementsIn(schedule) : [a];
  const comesFirst = order.indexOf(a) < order.indexOf(b);
  const reversesFrom = (vector: readonly Direction[], carrier: number, direction: "<" | ">"): boolean => {
    for (const { depth, isWindow } of depths) {
      if (depth === carrier && !isWindow) return false;
      if (depth <= carrier) continue;
      if (allows(vector[depth], direction === "<" ? ">" : "<")) return true;
      if (!isWindow && !allows(vector[depth], "=")) return false;
    }
    return comesFirst !== (direction === "<");
  };
  return (vector) => {
    for (const [carrier, direction] of vector.entries()) {
      if ((["<", ">"] as const).some((way) => allows(direction, way) && reversesFrom(vector, carrier, way)))
        return true;
      if (!allows(direction, "=")) return false;
    }
    return comesFirst !== a.index < b.index;
  };
}
