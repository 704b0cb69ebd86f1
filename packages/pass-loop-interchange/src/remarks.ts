// What was done to a nest. Each capability has a code of its own.
import type { Reason } from "@reknit/ir-core";
import type { Plan } from "./plan/plan.js";
import { stepsOf } from "./plan/schedule.js";

const messages = {
  "deep-nest": "three or more loops changed places",
  triangular: "the new bounds depend on outer counters",
  distributed: "code between the loops got loops of its own",
  "accumulator-in-memory": "a running value is kept in the memory that its result goes to",
  reloaded: "a value is loaded again where it is used",
  forwarded: "a value passed on from the previous iteration is loaded from memory",
  strips: "the outer loop runs in strips, whose values stay in locals",
  reduction: "a reduction runs in the new order",
  "final-value": "code after the nest gets the values that the last iteration left",
  branches: "branches in the body moved with it",
  "pure-call": "calls without effects moved with the body",
  "bounded-address": "an address that is not linear is covered by a range check",
  "checks-in-guard": "checks that could end the nest early moved into the guard",
  "detours-in-guard": "the guard rules out a branch that leads to a call or another effect",
  "loads-hoisted": "loads that no store can reach moved in front of the nest",
  "stores-sunk": "stores that repeat themselves moved after the nest",
  "globals-promoted": "globals are written once, after the nest",
  "variables-promoted": "variables in memory are written once, after the nest",
  inlined: "small callees were inlined",
  rerolled: "an unrolled loop was rolled up first",
  "kept-in-local": "a place that the new inner loop stays on is kept in a local",
  unrolled: "the new inner loop is unrolled",
} as const;

export type Capability = keyof typeof messages;

function capabilitiesOf({ nest, tasks, schedule, placements, promotions }: Plan): Partial<Record<Capability, boolean>> {
  const { root, levels } = nest;
  const sources = tasks.flatMap((task) => [...task.sources.values()]);
  const instructions = tasks.flatMap((task) => [...task.instructions]);
  const loops = schedule.branches.filter(({ kind }) => kind !== "strip");
  return {
    "deep-nest": schedule.branches.some(
      ({ level, outer }) => outer.filter(({ path }) => path.length > level.path.length).length > 1,
    ),
    triangular: levels.some(({ first, last }) => first.variesIn(root) || last.variesIn(root)),
    distributed: loops.length > new Set(loops.map(({ level }) => level)).size,
    "accumulator-in-memory": placements.some(({ home }) => home !== undefined),
    reloaded: sources.some(({ kind }) => kind === "reloaded"),
    forwarded: sources.some(({ kind }) => kind === "forwarded"),
    strips: schedule.order.strip !== undefined,
    reduction: placements.some(({ isReduction }) => isReduction),
    "final-value": nest.results.length > 0,
    branches: instructions.some(({ isTerminator }) => isTerminator) || tasks.some(({ tests }) => tests.length > 0),
    "pure-call": instructions.some(({ op }) => op.calls),
    "bounded-address": nest.references.some(({ access }) => access === undefined),
    "checks-in-guard": root.exits.length > 1,
    "loads-hoisted": nest.hoisted.length > 0,
    "stores-sunk": nest.sunk.length > 0,
    "kept-in-local": [...promotions.values()].some((list) => list.length > 0),
  };
}

/** Call it before the nest is rebuilt. `more` is what the preparation did. */
export function remarksFor(plan: Plan, more: Iterable<Capability>): Reason[] {
  const { statement } = plan.tasks.reduce((a, b) => (b.statement.levels.length > a.statement.levels.length ? b : a));
  const order = stepsOf(statement, plan.schedule.order).map(({ level }) => level.path.length);
  const used = Object.entries(capabilitiesOf(plan)).flatMap(([code, isUsed]) => (isUsed ? [code as Capability] : []));
  const message = `the loops now run in the order ${order.join(", ")}, where 1 was the outermost`;
  return [{ code: "interchanged", message }, ...[...more, ...used].map(remarkOn)];
}

export function remarkOn(code: Capability): Reason {
  return { code, message: messages[code] };
}
