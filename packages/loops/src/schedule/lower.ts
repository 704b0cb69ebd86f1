// Brings into a statement's region what a schedule adds to it: the tests that cannot be made before its loops, and the
// accesses to expansion slots.
import type { Value } from "@reknit/ir-core";
import {
  type ClosedRegion,
  type Dimension,
  type Input,
  names,
  type Scalar,
  type Statement,
  type Test,
} from "../model/nest.js";
import { copyRegion, RegionBuilder, type Site } from "../model/regions.js";
import { when } from "../structured.js";
import type { Parameters } from "../version/parameters.js";
import type { Placement } from "./scalars.js";
import { fixedBy, type LoopNode, loopsIn, nodesAround, type Schedule, statementsIn } from "./schedule.js";

/** A statement as it is written out. It has no tests, and its outputs are locals. */
export interface Lowered extends Pick<Statement, "region" | "outputs" | "mayLeave"> {
  /** Whether a test inside its region may skip all of it. */
  readonly isConditional: boolean;
}

export interface Lowering {
  /** The tests that all the statements of a loop share, and that do not change in it, are made before it. */
  readonly tests: ReadonlyMap<LoopNode, readonly Test[]>;
  readonly statements: ReadonlyMap<Statement, Lowered>;
}

export function lower(
  schedule: Schedule,
  placements: ReadonlyMap<Scalar, Placement>,
  parameters: Parameters,
): Lowering {
  const pending = new Map(statementsIn(schedule).map((statement) => [statement, [...statement.tests]]));
  const tests = new Map<LoopNode, Test[]>();
  for (const node of loopsIn(schedule).filter(({ mode }) => mode === "serial")) {
    const lists = statementsIn(node).map((statement) => pending.get(statement) as Test[]);
    const fixed = fixedBy(nodesAround(schedule, node));
    const isDecided = (open: readonly Dimension[], input: Input): boolean =>
      input.kind === "parameter" ||
      (input.kind === "index" &&
        parameters.rowsOf([input.polynomial]).length === 0 &&
        !open.some((each) => names(input.polynomial, each)));
    const hoisted: Test[] = [];
    for (
      let [test] = lists[0];
      test !== undefined && lists.every(([first]) => first?.predicate === test.predicate);
      [test] = lists[0]
    ) {
      const open = test.predicate.dimensions.filter((each) => !fixed.includes(each));
      if (!test.region.inputs.every((input) => isDecided(open, input))) break;
      hoisted.push(test);
      for (const list of lists) list.shift();
    }
    tests.set(node, hoisted);
  }
  return {
    tests,
    statements: new Map(
      [...pending].map(([statement, left]) => [statement, lowerStatement(statement, left, placements)]),
    ),
  };
}

function lowerStatement(
  statement: Statement,
  tests: readonly Test[],
  placements: ReadonlyMap<Scalar, Placement>,
): Lowered {
  const { region, outputs, mayLeave } = statement;
  const usesSlots = [...placements.values()].some(({ slot, users }) => slot !== undefined && users.includes(statement));
  if (tests.length === 0 && !usesSlots) return { region, outputs, mayLeave, isConditional: false };

  const made = new RegionBuilder(region.body);
  const { builder } = made;
  builder.offset = region.body.entry.offset;
  const site: Site = {
    builder,
    access: (reference, operands) => made.access(reference, operands),
    input(input, type) {
      const load = input.kind === "scalar" ? placements.get(input.scalar)?.slot?.loads.get(statement) : undefined;
      return load === undefined ? made.input(input, type) : made.access(load, []).results[0];
    },
  };
  const locals = new Map(
    outputs.flatMap((scalar) =>
      placements.get(scalar)?.slot ? [] : [[scalar, builder.variable(scalar.type)] as const],
    ),
  );
  for (const [scalar, local] of tests.length === 0 ? [] : locals)
    builder.set(local, made.input({ kind: "scalar", scalar }, scalar.type));
  const write = ([test, ...rest]: readonly Test[]): void => {
    if (test !== undefined) {
      when(builder, copyRegion(test.region, site)[0], test.predicate.holds, () => write(rest));
      return;
    }
    for (const [index, value] of copyRegion(region, site).entries()) {
      const [local, store] = [locals.get(outputs[index]), placements.get(outputs[index])?.slot?.stores.get(statement)];
      if (local !== undefined) builder.set(local, value);
      if (store !== undefined) made.access(store, [value]);
    }
  };
  write(tests);
  const results: Value[] = [...locals.values()].map((local) => builder.get(local));
  const lowered: ClosedRegion = made.finish(results);
  return { region: lowered, outputs: [...locals.keys()], mayLeave, isConditional: tests.length > 0 };
}
