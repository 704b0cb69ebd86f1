// What the model needed in order to handle a loop. Each is a remark's code.
import type { Reason } from "@reknit/ir-core";
import { isBox } from "./model/nest.js";
import { type Plan, promotedIn } from "./schedule/plan.js";
import { loopsIn } from "./schedule/schedule.js";

const messages = {
  triangular: "the new bounds depend on outer counters",
  "extreme-bounds": "a bound is a minimum, a maximum or a quotient",
  distributed: "code between the loops got loops of its own",
  "accumulator-in-memory": "a running value is kept in the memory that its result goes to",
  reloaded: "a value is loaded again where it is used",
  forwarded: "a value passed on from the previous iteration is loaded from memory",
  reduction: "a reduction runs in the new order",
  "final-value": "code after the nest gets the values that the last iteration left",
  branches: "branches in the body moved with it",
  "pure-call": "calls without effects moved with the body",
  "bounded-address": "an address that is not linear is covered by a range check",
  rows: "the guard looks at each row of an array of rows",
  "between-calls": "the new loops run the iterations between those that make a call, as when a vector grows",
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

export function capabilitiesOf(plan: Plan): Reason[] {
  const { model, schedule, placements } = plan;
  const { dimensions, statements, results } = model;
  const { speculation } = model.draft.iterations;
  const reloads = statements.flatMap((statement) => statement.reloads);
  const code = statements.flatMap(({ region }) => region.body.blocks().flatMap((block) => block.instructions()));
  const loops = loopsIn(schedule);
  const plain = loops.filter(({ step, mode }) => step === 1 && mode === "serial" && !loops.some(({ part }) => part));
  const found: Partial<Record<Capability, boolean>> = {
    triangular: !isBox(dimensions),
    "extreme-bounds": dimensions.some(({ constraints }) => constraints.length > 0),
    distributed: plain.length > new Set(plain.map(({ index }) => index)).size,
    "accumulator-in-memory": [...placements.values()].some(({ slot }) => slot !== undefined),
    reloaded: reloads.some(({ lag }) => lag === undefined),
    forwarded: reloads.some(({ lag }) => lag !== undefined),
    reduction: [...placements.values()].some(({ isReduction }) => isReduction),
    "final-value": results.size > 0 && dimensions.length > 1,
    branches: code.some(({ edges }) => edges.length > 1) || statements.some(({ tests }) => tests.length > 0),
    "pure-call": code.some(({ op }) => op.calls),
    "bounded-address": statements.some(({ references }) => references.some(({ access }) => access === undefined)),
    "between-calls": speculation.isReentered,
    "kept-in-local": promotedIn(plan).length > 0,
    unrolled: loops.some(({ unroll }) => unroll > 1),
  };
  const codes = (Object.keys(messages) as Capability[]).filter((each) => found[each] || speculation.used.has(each));
  return codes.map((each) => ({ code: each, message: messages[each] }));
}
