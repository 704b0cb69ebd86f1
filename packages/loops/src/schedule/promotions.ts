// Scalar replacement. A place that the innermost loop does not move from is loaded once before it, and stored once after.
// One that several copies use is loaded and stored once in each trip.

import { groupBy } from "@reknit/ir-core";
import type { Need } from "../dependence/alias-checks.js";
import type { Harm } from "../dependence/harms.js";
import type { Model } from "../model/build.js";
import { type Dimension, names, type Reference, runsOf, type Statement } from "../model/nest.js";
import type { Lowered, Lowering } from "./lower.js";
import { together } from "./order.js";
import { isInnermost, type LoopNode, loopsIn, nodesAround, type Schedule, statementsIn } from "./schedule.js";
import { streamOf } from "./vectors.js";

/** References to one place, which nothing else reaches during a run of the loop, or during one trip. */
export interface Promotion {
  readonly references: readonly Reference[];
  readonly during: "loop" | "trip";
}

export type Promotions = ReadonlyMap<Reference, Promotion>;

/** For each innermost loop. It adds to `needs` what they take. */
export function findPromotions(
  model: Model,
  schedule: Schedule,
  lowering: Lowering,
  needs: Need[],
): Map<LoopNode, Promotions> {
  const byLoop = new Map<LoopNode, Promotions>();
  for (const loop of loopsIn(schedule).filter(isInnermost)) {
    const owners = new Map<Reference, Statement>();
    const statements = statementsIn(loop).map((statement) => {
      const lowered = lowering.statements.get(statement) as Lowered;
      for (const reference of lowered.region.references.values()) owners.set(reference, statement);
      return lowered;
    });
    if (statements.some(({ isConditional }) => isConditional)) continue;
    const groups = groupBy(
      [...owners.keys()].filter(({ access }) => access !== undefined),
      (reference) => `${streamOf(reference)} ${reference.access?.address.constantTerm}`,
    );
    const modes = loopsIn(loop.body).map(({ mode }) => mode);
    const found = [...groups.values()].map((references) => {
      const spans = [
        ...(movesWith(references[0], loop.index) ? [] : ["loop" as const]),
        ...(modes.includes("unrolled") ? ["trip" as const] : []),
      ];
      for (const during of spans) {
        const own = needsOf(model, { references, during }, owners, loop, schedule);
        if (own !== undefined) return { references, during, own };
      }
      return { references, during: undefined, own: [] };
    });
    const promotions = new Map<Reference, Promotion>();
    for (const { references, during, own } of found) {
      // Lanes may load neighbouring places together.
      const neighbours = found.filter(
        (each) => modes.includes("vector") && streamOf(each.references[0]) === streamOf(references[0]),
      );
      if (during === undefined || neighbours.some((each) => each.during !== during)) continue;
      needs.push(...own);
      const promotion = { references, during };
      for (const reference of references) promotions.set(reference, promotion);
    }
    byLoop.set(loop, promotions);
  }
  return byLoop;
}

export function movesWith({ strides, row }: Reference, dimension: Dimension): boolean {
  return !strides[dimension.path.length - 1].equals(0) || (row !== undefined && names(row.index, dimension));
}

function needsOf(
  { aliasChecks }: Model,
  { references: group, during }: Promotion,
  owners: ReadonlyMap<Reference, Statement>,
  loop: LoopNode,
  schedule: Schedule,
): Need[] | undefined {
  const load = group.find((each) => !each.isStore && each.isAlwaysInBounds && each.imm.lane === undefined);
  const isStored = group.some(({ isStore }) => isStore);
  if (
    load === undefined ||
    (isStored && load.imm.memory.shared) ||
    group.some(({ op }) => op.accessBytes !== load.op.accessBytes)
  )
    return undefined;
  if (during === "trip" && group.some(({ alwaysRuns }) => !alwaysRuns)) return undefined;
  const inner = loopsIn(loop.body);
  const isDense = ({ index }: LoopNode): boolean =>
    [0n, load.access?.bytes].includes(load.strides[index.path.length - 1].constant) &&
    (load.row === undefined || !names(load.row.index, index));
  if ((isStored || during === "loop") && !inner.filter(({ mode }) => mode === "vector").every(isDense))
    return undefined;

  const nodes = [...nodesAround(schedule, loop), ...(during === "trip" && loop.unroll === 1 ? [loop] : [])];
  const copied = [loop, ...inner]
    .filter(({ index }) => movesWith(load, index))
    .map(({ index }) => index.path.length - 1);
  const needs = [...owners].flatMap(([other, statement]) => {
    if (!other.isStore && !isStored) return [];
    const inOneRun = together(schedule, nodes, owners.get(load) as Statement, statement);
    const inOtherCopy: Harm = (vector, meeting) =>
      copied.some((depth) => vector[depth] !== "=") && inOneRun(vector, meeting);
    const harm = group.includes(other) ? inOtherCopy : inOneRun;
    return group
      .flatMap((member) => (member === load ? runsOf(load) : (member.starts ?? [])))
      .flatMap((own) => runsOf(other).map((each) => aliasChecks.avoid(own, each, harm)));
  });
  return needs.every((each) => each !== undefined) ? needs.flat() : undefined;
}
