// A place that the innermost loop does not move from is loaded once before it, and stored once after.
import type { Need } from "../dependence/alias-checks.js";
import { allows, type Harm } from "../dependence/harms.js";
import type { Model } from "../model/build.js";
import { type Dimension, names, type Reference, runsOf } from "../model/nest.js";
import type { Lowered, Lowering } from "./lower.js";
import { fixedBy, isInnermost, type LoopNode, loopsIn, nodesAround, type Schedule, statementsIn } from "./schedule.js";

/** For each reference that may stay in a local, those to the same place. It adds to `needs` what that takes. */
export function findPromotions(
  model: Model,
  schedule: Schedule,
  lowering: Lowering,
  needs: Need[],
): Map<Reference, readonly Reference[]> {
  const promotions = new Map<Reference, readonly Reference[]>();
  for (const loop of loopsIn(schedule).filter(isInnermost)) {
    const statements = statementsIn(loop).map((statement) => lowering.statements.get(statement) as Lowered);
    if (statements.some(({ isConditional }) => isConditional)) continue;
    const all = [...new Set(statements.flatMap(({ region }) => [...region.references.values()]))];
    const groups = new Map<string, Reference[]>();
    for (const reference of all.filter((each) => each.access !== undefined && !movesWith(each, loop.index))) {
      const { access, row, imm } = reference;
      const key = `${imm.memory.index} ${access?.address.key} ${row?.base.key} ${row?.index.key}`;
      groups.set(key, [...(groups.get(key) ?? []), reference]);
    }
    const found = [...groups.values()].map((group) => ({ group, own: needsOf(model, group, all, loop, schedule) }));
    // Lanes may load neighbouring places together.
    const hasLanes = loopsIn(loop).some(({ mode }) => mode === "vector");
    for (const { group, own } of hasLanes && found.some((each) => each.own === undefined) ? [] : found) {
      needs.push(...(own ?? []));
      for (const reference of own === undefined ? [] : group) promotions.set(reference, group);
    }
  }
  return promotions;
}

function movesWith({ strides, row }: Reference, dimension: Dimension): boolean {
  return !strides[dimension.path.length - 1].equals(0) || (row !== undefined && names(row.index, dimension));
}

function needsOf(
  { aliasChecks }: Model,
  group: readonly Reference[],
  all: readonly Reference[],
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
  const inner = loopsIn(loop.body);
  const isDense = ({ index }: LoopNode): boolean =>
    [0n, load.access?.bytes].includes(load.strides[index.path.length - 1].constant) &&
    (load.row === undefined || !names(load.row.index, index));
  if (!inner.filter(({ mode }) => mode === "vector").every(isDense)) return undefined;

  const fixed = fixedBy(nodesAround(schedule, loop)).map(({ path }) => path.length - 1);
  const inOneRun: Harm = (vector) => fixed.every((depth) => allows(vector[depth], "="));
  const copied = inner.filter(({ index }) => movesWith(load, index)).map(({ index }) => index.path.length - 1);
  const inOtherCopy: Harm = (vector) => inOneRun(vector) && copied.some((depth) => vector[depth] !== "=");
  const needs = all.flatMap((other) => {
    if (!other.isStore && !isStored) return [];
    const harm = group.includes(other) ? inOtherCopy : inOneRun;
    return group
      .flatMap((member) => (member === load ? runsOf(load) : (member.starts ?? [])))
      .flatMap((own) => runsOf(other).map((each) => aliasChecks.avoid(own, each, harm)));
  });
  return needs.every((each) => each !== undefined) ? needs.flat() : undefined;
}
