// `for j: if (wanted[j]) for i: …` makes n tests if nothing is wanted, but n * m once the loops have changed places. No
// guard can count the flags in constant time, so such a test keeps its loop outside.
import { conditions } from "@reknit/analysis";
import { type Level, type Nest, namesLevel, type Predicate } from "../describe/nest.js";
import { placeOf, Refusal } from "../refusal.js";
import type { Task } from "../values/tasks.js";
import { type Order, stepsOf } from "./schedule.js";

/** Refuses an order in which a loop runs around a test that used to decide whether it runs. */
export function checkGates(nest: Nest, tasks: readonly Task[], order: Order): void {
  for (const { statement, tests } of tasks) {
    const steps = stepsOf(statement, order);
    for (const test of tests) {
      const first = steps.findIndex(({ level }) => !test.levels.includes(level));
      if (first >= 0 && steps.slice(first).some(({ level }) => changesWith(nest, test, level)))
        throw new Refusal("conditional-loop", placeOf(test.edge.instruction));
    }
  }
}

function changesWith(nest: Nest, test: Predicate, level: Level): boolean {
  if (!test.levels.includes(level)) return false;
  return conditions
    .polynomialsIn(nest.conditionOf(test))
    .some(
      (polynomial) =>
        namesLevel(polynomial, level) ||
        polynomial.leaves.some((leaf) => leaf.kind === "value" && !level.loop.isInvariant(leaf.value)),
    );
}
